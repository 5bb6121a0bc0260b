package sales

import (
	"context"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// The confidence that the reserve's slider can ask for, in percent.
const (
	LeastConfidence = 30
	MostConfidence  = 99
)

// TypedConfidence returns the slider's saved value: nothing unless a confidence sets the reserve.
func TypedConfidence(reserve offer.Reserve) string {
	return words.If(reserve.Mode == offer.ReserveConfidence, words.Exact(100*reserve.Confidence), "")
}

// SetPriceField changes one value on a draft's Price tab: of a line if job is not 0, and else of the offer.
func (s *Sales) SetPriceField(
	ctx context.Context, id offer.ID, job offer.JobID, name offer.FieldName, typed offers.Typed,
) (*offer.Offer, error) {
	ofVariant := strings.HasPrefix(string(name), offer.VariantPrefix)
	if job != 0 && !ofVariant && name != offer.FieldCut {
		return s.offers.SetField(ctx, id, job, name, typed)
	}
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (_ offer.Change, err error) {
		line := -1
		if job != 0 {
			if line, err = o.Position(job); err != nil {
				return offer.Change{}, err
			}
		}
		var field offers.Field
		switch {
		case ofVariant:
			field, err = s.variantField(ctx, o, line, name)
		case job != 0:
			field = s.modifiedCutField(ctx, o, line)
		default:
			field, err = s.termsField(ctx, o, name)
		}
		if err != nil {
			return offer.Change{}, err
		}
		return field.Apply(job, name, typed)
	})
}

// termsField returns one of an offer's commercial terms.
func (s *Sales) termsField(ctx context.Context, o *offer.Offer, name offer.FieldName) (offers.Field, error) {
	switch pricing := &o.Pricing; name {
	case offer.FieldDiscount:
		return discountField(&pricing.Discount), nil
	case offer.FieldVAT:
		return optionalNumberField("the VAT rate", &pricing.VAT, price.ParsePercent), nil
	case offer.FieldBudget:
		return budgetField(o), nil
	case offer.FieldSpread:
		return offers.SwitchField(&pricing.SpreadReserve,
			"Spread the reserve over the jobs", "Made the reserve a line of its own"), nil
	case offer.FieldConfidence:
		return confidenceField(&o.Reserve), nil
	case offer.FieldReserve:
		return s.offers.ReserveField(ctx, o), nil
	case offer.FieldReserveHours:
		return s.offers.ReserveHoursField(ctx, o), nil
	}
	return offers.Field{}, offers.ErrNoSuchField
}

// budgetField edits the budget. What was decided about cuts was decided for the one before.
func budgetField(o *offer.Offer) offers.Field {
	field := optionalNumberField("the budget", &o.Pricing.Budget, price.ParseAmount)
	before, set := field.Get(), field.Set
	field.Set = func(typed string) error {
		err := set(typed)
		if field.Get() != before {
			o.ReopenCuts()
		}
		return err
	}
	return field
}

func discountField(discount *offer.Discount) offers.Field {
	return offers.Field{
		Label: "the discount",
		Get:   func() string { return price.TypedDiscount(*discount) },
		Set: func(typed string) (err error) {
			*discount, err = price.ParseDiscount(typed)
			return err
		},
	}
}

func optionalNumberField(
	label string, number *decimal.NullDecimal, parse func(string) (decimal.NullDecimal, error),
) offers.Field {
	return offers.Field{
		Label: label,
		Get:   func() string { return price.Typed(*number) },
		Set: func(typed string) (err error) {
			*number, err = parse(typed)
			return err
		},
	}
}

func confidenceField(reserve *offer.Reserve) offers.Field {
	return offers.Field{
		Run: "confidence",
		Get: func() string { return TypedConfidence(*reserve) },
		Set: func(typed string) error {
			percent, err := strconv.Atoi(typed)
			if err != nil || percent < LeastConfidence || percent > MostConfidence {
				return fault.New(fault.Invalid,
					"Choose a confidence from %d%% to %d%%.", LeastConfidence, MostConfidence)
			}
			reserve.Mode, reserve.Confidence = offer.ReserveConfidence, float64(percent)/100
			return nil
		},
		Summary: func() string { return "Set the reserve to be " + words.Percent(reserve.Confidence) + " sure" },
	}
}
