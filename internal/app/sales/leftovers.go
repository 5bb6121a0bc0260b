package sales

import (
	"context"

	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// leftovers names the choices that were made for an offer's former customer, or returns "" if there are none.
func leftovers(o *offer.Offer) string {
	var names []string
	for _, leftover := range o.Leftovers() {
		switch leftover.Field {
		case offer.FieldContact:
			names = append(names, "the contact "+words.Quoted(o.Contact))
		case offer.FieldDiscount:
			names = append(names, "the discount of "+price.TypedDiscount(o.Pricing.Discount))
		case offer.FieldVAT:
			names = append(names, "the VAT of "+o.Pricing.VAT.Decimal.String()+"%")
		default:
			names = append(names, "the "+string(leftover.Field))
		}
	}
	return words.Series(names)
}

// SettleLeftovers keeps what was chosen for a draft's former customer, or removes it.
func (s *Sales) SettleLeftovers(ctx context.Context, id offer.ID, seen string, keep bool) error {
	_, err := s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		names := leftovers(o)
		if _, err := s.sendingAsSeen(ctx, o, seen, "Nothing was changed"); err != nil || names == "" {
			return offer.Change{}, err
		}
		if keep {
			o.KeepLeftovers()
			summary := "Kept " + names + " for the new customer"
			return offer.Change{Action: offer.ActionKeepLeftovers, Summary: summary}, nil
		}
		o.RemoveLeftovers()
		return offer.Change{Action: offer.ActionRemoveLeftovers, Summary: "Removed " + names}, nil
	})
	return err
}
