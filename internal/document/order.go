package document

import (
	"fmt"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// Order is what a customer has picked of an offer, at its quoted amounts.
type Order struct {
	Variant price.Variant // without ID and name if the offer has none
	Options []Option      // those that can be had with the variant
	Quote   *price.Quote  // with the options that are picked
}

// Option is a line that the customer may add.
type Option struct {
	Job           offer.JobID
	Title, Amount string
	Picked        bool
}

// Order prices a choice. Variant 0 stands for the recommended one. An option that the variant does not offer, or
// includes already, is left out.
func (c *Content) Order(variant offer.VariantID, picked []offer.JobID) (*Order, error) {
	variants := c.offer.Variants()
	i := slices.IndexFunc(variants, func(v price.Variant) bool { return v.ID == variant || variant == 0 && v.Recommended })
	if i < 0 {
		return nil, fault.New(fault.Invalid, "The offer has no such variant.")
	}
	order, ordering := &Order{Variant: variants[i]}, &offer.Offer{}
	for _, line := range order.Variant.Quote.Options() {
		option := Option{line.Job, c.titleOf(&line), c.Money(line.Amount), slices.Contains(picked, line.Job)}
		order.Options = append(order.Options, option)
		ordering.Jobs = append(ordering.Jobs, offer.Job{ID: line.Job, Ordered: option.Picked})
	}
	order.Quote = order.Variant.Quote.WithOrders(ordering)
	return order, nil
}

// Picked returns the options that are ordered.
func (o *Order) Picked() (jobs []offer.JobID, titles []string) {
	for _, option := range o.Options {
		if option.Picked {
			jobs, titles = append(jobs, option.Job), append(titles, option.Title)
		}
	}
	return jobs, titles
}

// Seal stands for the choice and its total. An order is taken only with the seal of the sum that was shown for it.
func (o *Order) Seal() string {
	jobs, _ := o.Picked()
	return offer.Hash(fmt.Sprint(o.Variant.ID, jobs), o.Quote.Total.String())
}
