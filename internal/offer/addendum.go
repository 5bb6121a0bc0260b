package offer

import (
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Addendum makes an offer a change request to a won one. It is drafted, sent and answered like any offer. Once it is
// won, its jobs are worked, forecast and closed as part of the offer that it amends. None of this ever changes.
type Addendum struct {
	Of        ID     `json:"of"`
	Title     string `json:"title"`     // of that offer
	Reference string `json:"reference"` // its number, as the customer knows it
	// Ordered has the titles of its jobs, which the addendum has not forgotten.
	Ordered []string `json:"ordered,omitempty"`
}

// Amendment is what a won addendum adds to the offer that it amends.
type Amendment struct {
	Offer   ID           `json:"offer"`
	Day     history.Date `json:"day"` // on which it was won
	Reserve float64      `json:"reserve,omitempty"`
	Extras  []Extra      `json:"extras,omitempty"`
}

// Extra is the hours that an addendum adds to a job of the amended offer, or to one in its Outcome.Added.
type Extra struct {
	Job     JobID         `json:"job"`
	Own     history.Hours `json:"own,omitzero"`
	Planned history.Hours `json:"planned,omitzero"`
}

// Hours returns what the amendment adds to the budget.
func (a *Amendment) Hours() float64 {
	hours := a.Reserve
	for _, extra := range a.Extras {
		hours += extra.Planned.Value
	}
	return RoundHours(hours)
}

// IsAddendum reports whether the offer amends another.
func (o *Offer) IsAddendum() bool { return o.Addendum.Of != 0 }

// NewAddendum returns a draft that amends a won offer, on that offer's terms. It starts with the chosen unplanned
// jobs, and with the percentage jobs, which more work brings more of. Hours worked never become own hours: history
// would learn that the lead was right.
func (o *Offer) NewAddendum(title, reference string, unplanned []JobID) (*Offer, error) {
	if o.CheckRunning() != nil {
		return nil, fault.New(fault.Conflict, "Only an offer that is won and not closed can have an addendum.")
	}
	if title = history.Tidy(title); title == "" {
		return nil, fault.New(fault.Invalid, "Say in a few words what the customer wants changed.")
	}
	letter := o.Pricing.Letter
	addendum := &Offer{
		Title: title, Customer: o.Customer, Contact: o.Contact, Lead: o.Lead, Attributes: slices.Clone(o.Attributes),
		Addendum: Addendum{Of: o.ID, Title: o.Title, Reference: reference},
		Pricing: Pricing{
			Discount: Discount{Percent: o.Pricing.Discount.Percent}, VAT: o.Pricing.VAT,
			SpreadReserve: o.Pricing.SpreadReserve,
			Letter: Letter{
				Address: letter.Address, Language: letter.Language, HideHours: letter.HideHours, Terms: letter.Terms,
				Salutation: letter.Salutation, SalutationFor: letter.SalutationFor,
			},
		},
	}
	if o.Reserve.Mode != ReserveFixed {
		addendum.Reserve = Reserve{Mode: o.Reserve.Mode, Confidence: o.Reserve.Confidence}
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(unplanned))) {
		i := indexOf(o.Outcome.Unplanned, id)
		if i < 0 {
			return nil, fault.New(fault.Conflict, "A job that you chose is no longer among the unplanned work.")
		}
		addendum.Add(Job{Title: o.Outcome.Unplanned[i].Title, Type: o.Outcome.Unplanned[i].Type, Covers: id})
	}
	for _, job := range o.Work() {
		if job.Kind == Percentage && !job.OfSection {
			addendum.Add(Job{Kind: Percentage, Title: job.Title, Type: job.Type, Percent: job.Percent})
		}
		if !job.Unplanned {
			addendum.Addendum.Ordered = append(addendum.Addendum.Ordered, job.Title)
		}
	}
	return addendum, nil
}

// WonAddendum is an addendum with the day on which it was won.
type WonAddendum struct {
	*Offer
	Day history.Date
}

// Amend makes the offer's work follow its won addenda, which are given in the order in which they were won.
// A job of an addendum that is no longer won becomes unplanned work if it has hours, so that none are lost.
func (o *Offer) Amend(addenda []WonAddendum) {
	outcome := &o.Outcome
	former := outcome.Added
	outcome.Added, outcome.Amendments = nil, nil
	for _, addendum := range addenda {
		amendment := Amendment{Offer: addendum.ID, Day: addendum.Day, Reserve: addendum.Reserve.Sent}
		for _, line := range addendum.Work() {
			amendment.Extras = append(amendment.Extras, Extra{o.jobFor(line.Job, &former), line.Own, line.Planned})
		}
		outcome.Amendments = append(outcome.Amendments, amendment)
	}
	for _, job := range former {
		if job.Actual.Known {
			outcome.Unplanned = append(outcome.Unplanned, job)
		}
	}
}

// jobFor returns the job on which a line of an addendum is worked: the unplanned one that it was started from, or else
// the one of its title, or else a new one. A job keeps its ID and its hours when it moves to Added.
func (o *Offer) jobFor(line *Job, former *[]Job) JobID {
	title := history.Fold(line.Title)
	namesake := func(job Job) bool { return job.Worked() && history.Fold(job.Title) == title }
	take := func(wanted func(Job) bool) (Job, bool) {
		for _, jobs := range []*[]Job{former, &o.Outcome.Unplanned} {
			if i := slices.IndexFunc(*jobs, wanted); i >= 0 {
				job := (*jobs)[i]
				*jobs = slices.Delete(*jobs, i, i+1)
				return job, true
			}
		}
		return Job{}, false
	}
	job, found := take(func(job Job) bool { return job.ID == line.Covers })
	if !found {
		for _, quoted := range [][]Job{o.Jobs, o.Outcome.Added} {
			if i := slices.IndexFunc(quoted, namesake); i >= 0 {
				return quoted[i].ID
			}
		}
		job, found = take(namesake)
	}
	if !found {
		o.LastJob++
		job.ID = o.LastJob
	}
	o.Outcome.Added = append(o.Outcome.Added,
		Job{ID: job.ID, Title: line.Title, Type: line.Type, Quantity: line.Quantity, Actuals: job.Actuals})
	return job.ID
}

// Binding reports whether an offer with this status is before its customer, or was ordered.
func (s Status) Binding() bool { return s == Sent || s == Won || s == Closed }

// CheckAddenda refuses a status that the offer's addenda rule out. While one awaits its answer the project must be
// running, so that the customer can accept it, and one that was ordered needs an order to amend.
func (o *Offer) CheckAddenda(addenda []Summary) error {
	for _, addendum := range addenda {
		switch {
		case addendum.Status == Sent && o.CheckRunning() != nil:
			return fault.New(fault.Conflict,
				"Nothing was changed, because the addendum “%s” awaits an answer. Mark it as won or lost first.",
				addendum.Title)
		case addendum.Status.Binding() && (o.Deleted || o.Status != Won && o.Status != Closed):
			return fault.New(fault.Conflict,
				"Nothing was changed, because the addendum “%s” was ordered. Take that back first.", addendum.Title)
		}
	}
	return nil
}
