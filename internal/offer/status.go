package offer

import (
	"slices"

	"precedent/internal/fault"
)

// Status is where an offer stands.
type Status string

// An offer is drafted, sent, and won or lost. A won offer is closed once its work is done.
const (
	Draft    Status = "draft"
	Sent     Status = "sent"
	Won      Status = "won"
	Lost     Status = "lost"
	Closed   Status = "closed"
	Template Status = "template"
)

// ErrTemplateNotSent refuses to treat a template as an offer to a customer.
var ErrTemplateNotSent = fault.New(fault.NotFound, "A template is not sent. Start an offer from it.")

var errDeleted = fault.New(fault.Conflict, "This offer has been deleted. Restore it to change it.")

// Frozen reports whether the offer has gone to the customer, so that its reserve and price stand as they were sent.
func (o *Offer) Frozen() bool { return o.Status != Draft && o.Status != Template }

// Decided reports whether the customer has answered.
func (o *Offer) Decided() bool { return o.Status == Won || o.Status == Lost || o.Status == Closed }

// Editable reports whether what is offered may still change.
func (o *Offer) Editable() bool { return o.CheckEditable() == nil }

// CheckEditable says why what is offered may no longer change, if so.
func (o *Offer) CheckEditable() error {
	switch {
	case o.Deleted:
		return errDeleted
	case o.Frozen():
		return fault.New(fault.Conflict,
			"This offer is %s, so it cannot be changed. Revise it or make a copy.", o.Status)
	}
	return nil
}

// CheckRunning refuses an offer whose actual hours may not change: any but a won one.
func (o *Offer) CheckRunning() error {
	if o.IsAddendum() {
		return fault.New(fault.Conflict, "An addendum is worked and closed as part of “%s”.", o.Addendum.Title)
	}
	if o.Status != Won || o.Deleted {
		return fault.New(fault.Conflict, "Actual hours can be changed only while an offer is won and not closed.")
	}
	return nil
}

// CheckSendable refuses an offer that is not a draft.
func (o *Offer) CheckSendable() error { return o.checkStatus(Draft) }

func (o *Offer) checkStatus(allowed ...Status) error {
	switch {
	case o.Deleted:
		return errDeleted
	case o.Status == Template:
		return ErrTemplateNotSent
	case slices.Contains(allowed, o.Status):
		return nil
	case o.Status == Draft:
		return fault.New(fault.Conflict, "Nothing was changed, because this offer is a draft now.")
	}
	return fault.New(fault.Conflict, "Nothing was changed, because this offer is %s now.", o.Status)
}

// move takes the offer to a status from one of some others.
func (o *Offer) move(to Status, from ...Status) error {
	if err := o.checkStatus(from...); err != nil {
		return err
	}
	o.Status = to
	return nil
}

// Send makes a draft sent. It fixes what would otherwise follow history and the firm's defaults.
func (o *Offer) Send(reserveHours float64, address, language string) error {
	if err := o.move(Sent, Draft); err != nil {
		return err
	}
	o.Reserve.Sent = reserveHours
	o.Pricing.Letter.Address = &address
	o.Pricing.Letter.Language = language
	o.Former = nil
	return nil
}

// Revise makes a sent offer a draft again.
func (o *Offer) Revise() error {
	if err := o.move(Draft, Sent); err != nil {
		return err
	}
	o.convertAmounts()
	return nil
}

// StayWith takes back a Revise, unless the draft has been edited since.
func (o *Offer) StayWith(last SentRevision) error {
	if err := o.checkStatus(Draft); err != nil {
		return err
	}
	if o.Edition != last.Edition {
		return fault.New(fault.Conflict, "The offer has been edited since it was sent. Send it as a new revision.")
	}
	o.restore(last.Content)
	o.Status = Sent
	return nil
}

// SetDeleted deletes or restores the offer, and reports whether that changed it.
func (o *Offer) SetDeleted(deleted bool) (changed bool, err error) {
	if o.Status == Closed {
		return false, fault.New(fault.Conflict,
			"This offer is part of the history. Reopen it under Progress first.")
	}
	changed = o.Deleted != deleted
	o.Deleted = deleted
	return changed, nil
}
