package offer

import (
	"slices"

	"precedent/internal/fault"
)

// LossReason is why a customer did not order.
type LossReason string

// The reasons. They are a fixed list so that they can be counted.
const (
	NoReason     LossReason = ""
	TooExpensive LossReason = "price"
	Competitor   LossReason = "competitor"
	PoorFit      LossReason = "fit"
	TooLate      LossReason = "timing"
	CalledOff    LossReason = "called-off"
	NoAnswer     LossReason = "no-answer"
	OtherReason  LossReason = "other"
)

// LossReasons are all of them, in the order in which a lead is asked.
var LossReasons = []LossReason{TooExpensive, Competitor, PoorFit, TooLate, CalledOff, NoAnswer, OtherReason, NoReason}

// CustomerReasons are those that a customer can give on their link.
var CustomerReasons = []LossReason{TooExpensive, Competitor, PoorFit, TooLate, CalledOff, OtherReason}

// Label names the reason for the firm's own pages.
func (r LossReason) Label() string {
	return map[LossReason]string{
		TooExpensive: "Price too high", Competitor: "Went to a competitor", PoorFit: "Did not fit the need",
		TooLate: "Could not deliver in time", CalledOff: "Put off or called off", NoAnswer: "Never answered",
		OtherReason: "Another reason", NoReason: "Reason not known",
	}[r]
}

// Loss says why an offer was lost. The customer never sees it.
type Loss struct {
	Reason LossReason `json:"reason,omitempty"`
	Note   string     `json:"note,omitempty"`
}

// ExplainLoss records why a lost offer was lost, in place of what was recorded before.
func (o *Offer) ExplainLoss(loss Loss) error {
	if err := o.checkStatus(Lost); err != nil {
		return err
	}
	if !slices.Contains(LossReasons, loss.Reason) {
		return fault.New(fault.Invalid, "Choose one of the reasons in the list.")
	}
	loss.Note = TidyText(loss.Note)
	var lengths LengthCheck
	lengths.Text("The note", MaxRemark, loss.Note)
	o.Answer.Loss = loss
	return lengths.Err
}
