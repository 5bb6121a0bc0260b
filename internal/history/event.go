package history

import "time"

// Action is a kind of change to the history.
type Action string

// The actions, each with its subject and its object. Their names are stored.
const (
	Imported           Action = "import"      // the files
	ImportUndone       Action = "undo-import" // the files
	Synced             Action = "sync"        // the connection; a day's passes are one event
	Recounted          Action = "recount"
	OfferClosed        Action = "close-offer"        // the offer
	OfferLinked        Action = "link-offer"         // the offer; the project
	OfferUnlinked      Action = "unlink-offer"       // the offer
	OfferReopened      Action = "reopen-offer"       // the offer
	ProjectsMerged     Action = "merge-projects"     // the project; the one that it went into
	ProjectSeparated   Action = "separate-project"   // the project; the one that it was part of
	HoursChosen        Action = "choose-hours"       // the project; the source, if any
	JobsPaired         Action = "pair-jobs"          // the project; the pairs
	JobUnpaired        Action = "unpair-job"         // the job
	CustomersMerged    Action = "merge-customers"    // the spelling; the name
	CustomerSeparated  Action = "separate-customer"  // the spelling
	CustomerAddressed  Action = "address-customer"   // the customer; the address
	KeptApart          Action = "keep-apart"         // two names
	ServiceAdded       Action = "add-service"        // the title
	ServiceDescribed   Action = "describe-service"   // the title
	ServiceRenamed     Action = "rename-service"     // the title; the new one
	ServiceHidden      Action = "hide-service"       // the title
	ServiceShown       Action = "show-service"       // the title
	ServiceDeleted     Action = "delete-service"     // the title
	ServicesMerged     Action = "merge-services"     // the title; that of the one that it went into
	WordingAdded       Action = "merge-jobs"         // the wording; the service
	WordingRemoved     Action = "remove-wording"     // the wording; the service
	WordingSplit       Action = "split-wording"      // the wording; the service
	Excluded           Action = "exclude"            // the project or job; the reason
	Restored           Action = "restore"            // the project or job
	Trusted            Action = "trust"              // the project
	Doubted            Action = "doubt"              // the project
	TypeRetired        Action = "retire-type"        // the job type; the reason
	TypeRestored       Action = "restore-type"       // the job type
	CrossBookingTurned Action = "turn-cross-booking" // "on" or "off"
)

// Actions that older databases have in their log.
const (
	JobSeparated    Action = "separate-job"    // the spelling
	SynonymsAdded   Action = "add-synonyms"    // the phrases
	SynonymsRemoved Action = "remove-synonyms" // the phrases
)

// Event is one change to the history.
type Event struct {
	At              time.Time
	Person          string
	Action          Action
	Import          int64
	Project         ProjectID
	Subject, Object string
	// Estimated and Actual are by how much it changed the history's hours.
	Estimated, Actual float64
}
