package offers

import (
	"context"

	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// chargeField returns the fields that say how a line is charged, and how much the customer needs it.
func (s *Offers) chargeField(ctx context.Context, o *offer.Offer, job *offer.Job, name offer.FieldName) (Field, error) {
	title := words.Quoted(job.Title)
	switch name {
	case offer.FieldPriority:
		return Field{
			Label: "the priority of " + title,
			Get:   func() string { return string(job.Priority) },
			Set:   func(typed string) error { return job.SetPriority(offer.Priority(typed)) },
		}, nil
	case offer.FieldPeriod:
		return Field{
			Get:     func() string { return string(job.Period) },
			Set:     func(typed string) error { return job.SetPeriod(offer.Period(typed)) },
			Summary: func() string { return "Charged " + title + " " + job.Period.Often() },
		}, nil
	case offer.FieldHours:
		// The price shows the hours that count, which are the own hours until others are planned.
		field := s.plannedField(ctx, o, job)
		field.Get, field.LoggedAs = func() string { return words.Typed(job.Planned()) }, offer.FieldPlanned
		return field, nil
	case offer.FieldPrice:
		return priceField(job), nil
	}
	return Field{}, ErrNoSuchField
}

// TypedPrice returns the price that was typed for a line, and nothing if it follows from hours and a rate.
func TypedPrice(job *offer.Job) string {
	typed := (job.Kind == offer.FixedPrice || job.Kind == offer.ThirdParty) && !job.Amount.IsZero()
	return words.If(typed, words.English.Fixed(job.Amount, 2), "")
}

// priceField makes a job with a typed price a fixed price, and one whose price is cleared go by its hours again.
// Its hours stay either way, since they are what it costs.
func priceField(job *offer.Job) Field {
	title, amount := words.Quoted(job.Title), amountField("", &job.Amount)
	return Field{
		LoggedAs: offer.FieldAmount,
		Get:      func() string { return TypedPrice(job) },
		Set: func(typed string) error {
			if !job.Estimable() && job.Kind != offer.ThirdParty {
				return fault.New(fault.Invalid, "The price of this line follows from the others.")
			}
			if err := amount.Set(typed); err != nil || job.Kind == offer.ThirdParty {
				return err
			}
			if job.Kind = offer.FixedPrice; job.Amount.IsZero() {
				job.Kind = offer.Hourly
			}
			return nil
		},
		Summary: func() string {
			switch {
			case job.Kind == offer.Hourly:
				return "Charged " + title + " by the hour again"
			case job.Amount.IsZero():
				return "Cleared the amount of " + title
			case job.Kind == offer.FixedPrice:
				return "Set a fixed price of " + TypedPrice(job) + " for " + title
			}
			return "Set the amount of " + title + " to " + TypedPrice(job)
		},
	}
}
