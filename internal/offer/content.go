package offer

import (
	"slices"
)

// Content is the part of an offer that a revision is made from. It is kept with each revision, so that the offer
// can become any of them again. Its field names are part of the stored format.
type Content struct {
	Title    string          `json:"title"`
	Customer string          `json:"customer"`
	Contact  string          `json:"contact"`
	Lead     string          `json:"lead"`
	Jobs     []Job           `json:"jobs"`
	Reserve  Reserve         `json:"reserve"`
	Pricing  Pricing         `json:"pricing"`
	Former   *FormerCustomer `json:"former,omitempty"`
	Variants Variants        `json:"variants,omitzero"`
	Scope
}

// Content returns what the offer offers now.
func (o *Offer) Content() Content {
	return Content{
		Title: o.Title, Customer: o.Customer, Contact: o.Contact, Lead: o.Lead, Scope: o.Scope,
		Jobs: slices.Clone(o.Jobs), Reserve: o.Reserve, Pricing: o.Pricing, Former: o.Former, Variants: o.Variants,
	}
}

// restore makes the offer offer something that it did before. Notes and hours worked are not offered, so they stay.
// The hours of a job that the content lacks become an unplanned job, until a content has the job again.
func (o *Offer) restore(content Content) {
	present := slices.Concat(o.Jobs, o.Outcome.Unplanned)
	offered := len(o.Jobs)
	o.Title, o.Customer, o.Contact, o.Lead = content.Title, content.Customer, content.Contact, content.Lead
	o.Reserve, o.Pricing, o.Former = content.Reserve, content.Pricing, content.Former
	o.Scope, o.Variants = content.Scope, content.Variants
	o.Jobs, o.Outcome.Unplanned = slices.Clone(content.Jobs), nil
	for i := range o.Jobs {
		o.Jobs[i].Actuals = Actuals{Past: o.Jobs[i].Past}
	}
	for i, was := range present {
		if job, err := o.Job(was.ID); err == nil {
			job.Actuals = was.Actuals
			if i < offered {
				job.Note = was.Note
			}
		} else if i >= offered || was.Actual.Known {
			o.Outcome.Unplanned = append(o.Outcome.Unplanned, Job{
				ID: was.ID, Title: was.Title, Type: was.Type, Actuals: was.Actuals,
			})
		}
	}
}
