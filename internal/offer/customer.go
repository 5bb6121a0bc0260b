package offer

import (
	"slices"

	"github.com/shopspring/decimal"
)

// FormerCustomer is who a draft was for before its customer was changed, with what had been chosen for them.
type FormerCustomer struct {
	Name    string  `json:"name"`
	Contact string  `json:"contact,omitempty"`
	Task    string  `json:"task,omitempty"`
	Pricing Pricing `json:"pricing,omitzero"`
}

// ChangeCustomer makes the offer another customer's. Its address and language are theirs from now on. Whether the
// other choices suit them only the lead knows, so those are Leftovers. same says if two names are one customer's.
func (o *Offer) ChangeCustomer(name string, same func(a, b string) bool) {
	before, letter := o.Customer, &o.Pricing.Letter
	o.Customer = name
	switch {
	case same(before, name):
	case o.Former != nil && same(o.Former.Name, name):
		letter.Address, letter.Language = o.Former.Pricing.Letter.Address, o.Former.Pricing.Letter.Language
		o.Former = nil
	case before != "":
		// A name for which nothing was chosen, such as a mistyped one, does not take the earlier customer's place.
		chosen := choices(o.Contact, o.Task, o.Pricing)
		if o.Former == nil || letter.Address != nil || !slices.Equal(chosen, o.Leftovers()) {
			o.Former = &FormerCustomer{Name: before, Contact: o.Contact, Task: o.Task, Pricing: o.Pricing}
		}
		letter.Address, letter.Language = nil, ""
	}
}

// CustomerChoice is something that a lead sets with one customer in mind.
type CustomerChoice struct {
	Field FieldName
	value string
}

type letterText struct {
	field  FieldName
	chosen **string
}

// texts returns those of the letter that may have been typed with one customer in mind.
func (l *Letter) texts() []letterText {
	return []letterText{
		{FieldIntroduction, &l.Introduction}, {FieldTimeline, &l.Timeline}, {FieldPayment, &l.Payment},
		{FieldAssumptions, &l.Assumptions}, {FieldTerms, &l.Terms},
	}
}

// choices lists those that have been made, besides address and language.
func choices(contact, task string, p Pricing) (made []CustomerChoice) {
	add := func(field FieldName, set bool, value string) {
		if set {
			made = append(made, CustomerChoice{field, value})
		}
	}
	percent, amount := p.Discount.Percent, p.Discount.Amount
	add(FieldContact, contact != "", contact)
	add(FieldBudget, p.Budget.Valid, p.Budget.Decimal.String())
	add(FieldDiscount, !percent.IsZero() || !amount.IsZero(), percent.String()+"% "+amount.String())
	add(FieldVAT, p.VAT.Valid, p.VAT.Decimal.String())
	add(FieldTask, task != "", task)
	for _, text := range p.Letter.texts() {
		if *text.chosen != nil {
			add(text.field, true, **text.chosen)
		}
	}
	return made
}

// Leftovers returns the choices that still stand as they were made for the former customer.
func (o *Offer) Leftovers() []CustomerChoice {
	if o.Former == nil {
		return nil
	}
	former := choices(o.Former.Contact, o.Former.Task, o.Former.Pricing)
	return slices.DeleteFunc(choices(o.Contact, o.Task, o.Pricing), func(c CustomerChoice) bool {
		return !slices.Contains(former, c)
	})
}

// KeepLeftovers makes them the present customer's.
func (o *Offer) KeepLeftovers() { o.Former = nil }

// RemoveLeftovers lets them follow the defaults again.
func (o *Offer) RemoveLeftovers() {
	for _, leftover := range o.Leftovers() {
		switch pricing := &o.Pricing; leftover.Field {
		case FieldContact:
			o.Contact = ""
		case FieldBudget:
			pricing.Budget = decimal.NullDecimal{}
		case FieldDiscount:
			pricing.Discount = Discount{}
		case FieldVAT:
			pricing.VAT = decimal.NullDecimal{}
		case FieldTask:
			o.Task = ""
		}
		for _, text := range o.Pricing.Letter.texts() {
			if text.field == leftover.Field {
				*text.chosen = nil
			}
		}
	}
	o.Former = nil
}
