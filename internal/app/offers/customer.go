package offers

import (
	"context"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// customerField edits who the offer is for. Another spelling of the same customer changes nothing else.
func (s *Offers) customerField(ctx context.Context, o *offer.Offer) Field {
	field := nameField("the customer", &o.Customer)
	field.Set = func(typed string) error {
		if o.IsAddendum() {
			return fault.New(fault.Invalid, "An addendum is for the customer of the offer that it amends.")
		}
		records, err := s.snapshots.Records(ctx)
		if err != nil {
			return err
		}
		merged := records.Rules.Customers.Name
		o.ChangeCustomer(history.Tidy(typed), func(a, b string) bool {
			return history.Fold(merged(a)) == history.Fold(merged(b))
		})
		return nil
	}
	return field
}
