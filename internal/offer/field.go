package offer

// FieldName names one value of an offer or a job, in forms and in the log. Its values are stored.
type FieldName string

// AttributePrefix starts the name of an attribute's field. The attribute's own name follows.
const AttributePrefix = "attribute:"

// The fields of an offer itself. A job has a FieldTitle too.
const (
	FieldStatus       FieldName = "status"
	FieldTitle        FieldName = "title"
	FieldCustomer     FieldName = "customer"
	FieldContact      FieldName = "contact"
	FieldLead         FieldName = "lead"
	FieldBriefing     FieldName = "briefing"
	FieldSize         FieldName = "size"
	FieldReserve      FieldName = "reserve"
	FieldReserveHours FieldName = "reserve-hours"
	FieldLesson       FieldName = "lesson"
	FieldFinished     FieldName = "finished"
)

// The fields of an offer's scope.
const (
	FieldTask        FieldName = "task"
	FieldNotIncluded FieldName = "not-included"
	FieldDeadline    FieldName = "deadline"
)

// The fields of a job.
const (
	FieldLine       FieldName = "line" // its place in the offer, from 1
	FieldKind       FieldName = "kind"
	FieldType       FieldName = "type"
	FieldQuantity   FieldName = "quantity"
	FieldText       FieldName = "text"
	FieldNote       FieldName = "note"
	FieldOwn        FieldName = "own"
	FieldPlanned    FieldName = "planned"
	FieldPercent    FieldName = "percent"
	FieldAmount     FieldName = "amount"
	FieldOfSection  FieldName = "of-section"
	FieldOptional   FieldName = "optional"
	FieldOnlyPinned FieldName = "only-pinned"
	FieldDone       FieldName = "done"
	FieldActual     FieldName = "actual"
)

// The fields by which a line is weighed against a budget and charged.
const (
	FieldPriority FieldName = "priority"
	FieldPeriod   FieldName = "period"
	FieldHours    FieldName = "hours" // the planned hours or, without them, the own
	FieldPrice    FieldName = "price" // the amount, which makes a job a fixed price
	FieldCut      FieldName = "cut"   // the size that a job is reduced to, to fit the budget
)

// VariantPrefix starts the name of a variant's field. Its ID and the part follow, as in "variant-1-name".
const VariantPrefix = "variant-"

// The fields of an offer's price and letter.
const (
	FieldDiscount     FieldName = "discount"
	FieldVAT          FieldName = "vat"
	FieldBudget       FieldName = "budget"
	FieldSpread       FieldName = "spread"
	FieldConfidence   FieldName = "confidence"
	FieldAddress      FieldName = "address"
	FieldIntroduction FieldName = "introduction"
	FieldSalutation   FieldName = "salutation"
	FieldAssumptions  FieldName = "assumptions"
	FieldTimeline     FieldName = "timeline"
	FieldPayment      FieldName = "payment"
	FieldTerms        FieldName = "terms"
	FieldHideHours    FieldName = "hide-hours"
	FieldLanguage     FieldName = "language"
	FieldValidDays    FieldName = "valid-days"
)

// An offer's lists. What is put into one is a change's After, and what is taken out its Before.
const (
	FieldIgnoredProject FieldName = "ignored-project" // by ID
	FieldIgnoredJob     FieldName = "ignored-job"     // by ID
	FieldSimilarProject FieldName = "similar-project" // by ID
	FieldPinned         FieldName = "pinned"          // by ID, for one job
	FieldIgnoredRequest FieldName = "ignored-request" // by title or sentence
	FieldDismissed      FieldName = "dismissed"       // by title
)
