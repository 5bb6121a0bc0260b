package offer

import (
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// JobID identifies a job within its offer. IDs are never used twice.
type JobID int

// Kind is what a line of an offer is.
type Kind string

// The kinds of line.
const (
	Hourly     Kind = ""
	Percentage Kind = "percentage"  // a share of other jobs' hours
	FixedPrice Kind = "fixed"       // sold for Amount, whatever hours it takes
	ThirdParty Kind = "third-party" // bought in for Amount; no hours of ours
	Section    Kind = "section"     // a heading over the lines up to the next one
)

// Kinds lists the kinds of line, the usual one first.
var Kinds = []Kind{Hourly, Percentage, FixedPrice, ThirdParty, Section}

// Label names the kind in a lead's words.
func (k Kind) Label() string {
	switch k {
	case Percentage:
		return "Percentage of other jobs"
	case FixedPrice:
		return "Fixed price"
	case ThirdParty:
		return "Third-party cost"
	case Section:
		return "Section heading"
	default:
		return "By the hour"
	}
}

// Job is one line of an offer.
type Job struct {
	ID    JobID  `json:"id"`
	Kind  Kind   `json:"kind,omitempty"`
	Title string `json:"title"`
	Type  string `json:"type,omitempty"`
	Text  string `json:"text,omitempty"` // for the customer
	Note  string `json:"note,omitempty"` // internal

	Quantity history.Quantity `json:"quantity,omitzero"` // a title that states one states this one

	Own      history.Hours `json:"own,omitzero"`
	Settled  history.Hours `json:"settled,omitzero"` // planned hours that the lead accepted or typed
	Decision Decision      `json:"decision,omitempty"`
	Proposed history.Hours `json:"proposed,omitzero"`  // the proposal as it stood at the decision
	MovedBy  string        `json:"moved_by,omitempty"` // what last moved the proposal since it was accepted
	Drafted  Drafted       `json:"drafted,omitzero"`
	// Suggested marks a job that came from a forgotten-job proposal.
	Suggested bool `json:"suggested,omitempty"`
	// Covers is the unplanned job of the amended offer that this line of an addendum was started from.
	Covers JobID `json:"covers,omitempty"`

	Pinned     []history.PastJob `json:"pinned,omitempty"` // precedents that the lead has chosen
	OnlyPinned bool              `json:"only_pinned,omitempty"`
	Confirmed  history.Hours     `json:"confirmed,omitzero"` // own hours that were questioned, and stood by
	Took       history.Hours     `json:"took,omitzero"`      // in the past project that the offer started from

	Percent   float64         `json:"percent,omitempty"`
	OfSection bool            `json:"of_section,omitempty"` // the percentage is of its section only
	Amount    decimal.Decimal `json:"amount,omitzero"`

	Optional bool `json:"optional,omitempty"`
	Ordered  bool `json:"ordered,omitempty"` // an optional job that the customer took

	Priority Priority               `json:"priority,omitempty"`
	Fitted   Decision               `json:"fitted,omitempty"` // on a cut that was proposed to fit the budget
	Period   Period                 `json:"period,omitempty"`
	Variants [MaxVariants]InVariant `json:"variants,omitzero"` // by their IDs, less 1

	Actuals
}

// SetKind changes what the line is. Its figures stay, in case the lead changes it back.
func (j *Job) SetKind(kind Kind) error {
	if !slices.Contains(Kinds, kind) {
		return fault.New(fault.Invalid, "There is no such kind of line.")
	}
	j.Kind = kind
	return nil
}

// Planned returns the hours that the lead settled on or, until then, their own.
// A percentage job's hours depend on others: see Offer.PlannedHours.
func (j *Job) Planned() history.Hours { return j.Settled.Or(j.Own) }

// OwnConfirmed reports whether the lead has stood by the own hours that the job has now.
func (j *Job) OwnConfirmed() bool { return j.Own.Known && j.Own == j.Confirmed }

// PlannedAsActual reports whether the planned hours are what the job once took, with all that went wrong in it.
func (j *Job) PlannedAsActual() bool { return j.Took.Known && j.Took == j.Settled }

// Estimable reports whether the line is work whose hours history can propose.
func (j *Job) Estimable() bool { return j.Kind == Hourly || j.Kind == FixedPrice }

// Counted reports whether the line is in the offer's total: charged once, and not an option or an ordered one.
func (j *Job) Counted() bool {
	return j.Kind != Section && j.Period == Once && (!j.Optional || j.Ordered)
}

// Job returns the line with this ID.
func (o *Offer) Job(id JobID) (*Job, error) {
	i, err := o.Position(id)
	if err != nil {
		return nil, err
	}
	return &o.Jobs[i], nil
}

// Position returns the index in Jobs of the line with this ID.
func (o *Offer) Position(id JobID) (int, error) {
	i := indexOf(o.Jobs, id)
	if i < 0 {
		return 0, fault.New(fault.Conflict, "That job has been removed from the offer.")
	}
	return i, nil
}

// Add appends a line and gives it its ID.
func (o *Offer) Add(job Job) *Job {
	o.LastJob++
	job.ID = o.LastJob
	o.Jobs = append(o.Jobs, job)
	return &o.Jobs[len(o.Jobs)-1]
}

// Remove takes a line out, and returns it.
func (o *Offer) Remove(id JobID) (Job, error) {
	i, err := o.Position(id)
	if err != nil {
		return Job{}, err
	}
	job := o.Jobs[i]
	o.Jobs = slices.Delete(o.Jobs, i, i+1)
	return job, nil
}

// HasJob reports whether a line other than a heading has this title, whatever its case.
func (o *Offer) HasJob(title string) bool {
	title = history.Fold(title)
	return slices.ContainsFunc(o.Jobs, func(j Job) bool { return j.Kind != Section && history.Fold(j.Title) == title })
}

// Move puts a line at a new index, or at the nearer end if there is no such index.
func (o *Offer) Move(id JobID, to int) error {
	job, err := o.Remove(id)
	if err != nil {
		return err
	}
	o.Jobs = slices.Insert(o.Jobs, min(max(to, 0), len(o.Jobs)), job)
	return nil
}
