package offer

import (
	"slices"

	"precedent/internal/fault"
)

// Answer says what the customer's answer is about, and holds what taking it back needs.
type Answer struct {
	Revision int `json:"revision,omitempty"` // 0 stands for the last one
	// SetAside is what the offer held before the answer, if that was a later revision, a draft or variants.
	SetAside *Content `json:"set_aside,omitempty"`
	WasDraft bool     `json:"was_draft,omitempty"`
	Replied  bool     `json:"replied,omitempty"` // the customer gave it on their link, as the offer's last Reply
	Chosen   Chosen   `json:"chosen,omitzero"`
	Loss     Loss     `json:"loss,omitzero"`
}

// Chosen is the variant that the customer ordered. It is zero if they had no choice.
type Chosen struct {
	Variant VariantID `json:"variant"`
	Name    string    `json:"name"`
	// Without has the titles of the lines that only other variants had. They were declined, and not forgotten.
	Without []string `json:"without,omitempty"`
}

// SentRevision is one of an offer's revisions.
type SentRevision struct {
	Number  int
	Last    bool
	Edition int // of the offer when it was sent
	Content Content

	chosen Chosen
}

// Choose narrows the revision to one of its variants, which was quoted with this many hours of reserve.
func (r SentRevision) Choose(id VariantID, reserve float64) (SentRevision, error) {
	if !r.Content.Variants.Has(id) {
		return r, ErrNoVariant
	}
	var sent Offer
	sent.restore(r.Content)
	variant := sent.As(id)
	variant.Reserve.Sent = reserve
	r.Content, r.chosen = variant.Content(), Chosen{Variant: id, Name: sent.Variants.Name(id)}
	for _, job := range sent.Jobs {
		if job.Kind != Section && indexOf(variant.Jobs, job.ID) < 0 {
			r.chosen.Without = append(r.chosen.Without, job.Title)
		}
	}
	return r, nil
}

// Win records that the customer ordered a revision, with these of its options. The offer becomes that revision.
// A revision with variants is narrowed by Choose first.
func (o *Offer) Win(revision SentRevision, options []JobID) error {
	if err := o.checkStatus(Sent, Draft); err != nil {
		return err
	}
	if revision.Content.Variants.Any() {
		return fault.New(fault.Invalid, "Choose the variant that the customer ordered.")
	}
	for _, option := range options {
		if !slices.ContainsFunc(revision.Content.Jobs, func(j Job) bool { return j.ID == option && j.Optional }) {
			return fault.New(fault.Conflict, "Nothing was changed, because the offer's options are different now.")
		}
	}
	o.answer(Won, revision)
	for i := range o.Jobs {
		o.Jobs[i].Ordered = slices.Contains(options, o.Jobs[i].ID)
	}
	return nil
}

// Lose records that the customer declined. The offer becomes its last revision, since they never saw a later draft.
func (o *Offer) Lose(last SentRevision, why Loss) error {
	if err := o.checkStatus(Sent, Draft); err != nil {
		return err
	}
	o.answer(Lost, last)
	return o.ExplainLoss(why)
}

func (o *Offer) answer(status Status, revision SentRevision) {
	o.Answer = Answer{Revision: revision.Number, WasDraft: o.Status == Draft, Chosen: revision.chosen}
	if o.Status == Draft || !revision.Last || revision.chosen.Variant != 0 {
		o.Answer.SetAside = new(o.Content())
		o.restore(revision.Content)
	}
	o.Status = status
}

// TakeBackAnswer makes a won or lost offer what it was before. Actual hours that were typed meanwhile are kept.
func (o *Offer) TakeBackAnswer() error {
	if err := o.move(Sent, Won, Lost); err != nil {
		return err
	}
	if o.Answer.SetAside != nil {
		o.restore(*o.Answer.SetAside)
	}
	for i := range o.Jobs {
		o.Jobs[i].Ordered = false
	}
	if o.Answer.WasDraft {
		o.Status = Draft
		o.convertAmounts()
	}
	o.Answer = Answer{}
	return nil
}
