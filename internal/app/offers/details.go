package offers

import (
	"context"
	"math"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// sliderName is the control that sets the size by dragging.
const sliderName offer.FieldName = "slider"

func (s *Offers) offerField(ctx context.Context, o *offer.Offer, name offer.FieldName) (Field, error) {
	if attribute, ok := strings.CutPrefix(string(name), offer.AttributePrefix); ok {
		return attributeField(o, attribute), nil
	}
	switch name {
	case offer.FieldTitle:
		return required(nameField("the title", &o.Title)), nil
	case offer.FieldCustomer:
		return s.customerField(ctx, o), nil
	case offer.FieldContact:
		return nameField("the contact", &o.Contact), nil
	case offer.FieldLead:
		return nameField("the lead", &o.Lead), nil
	case offer.FieldBriefing:
		return textField("the briefing", &o.Briefing, offer.TidyBriefing), nil
	case offer.FieldTask:
		return textField("the task", &o.Task, offer.TidyText), nil
	case offer.FieldNotIncluded:
		return textField("what is not included", &o.NotIncluded, offer.TidyText), nil
	case offer.FieldDeadline:
		return DateField("the deadline", &o.Deadline), nil
	case offer.FieldSize:
		return s.sizeField(ctx, o), nil
	case sliderName:
		return s.sliderField(ctx, o), nil
	case offer.FieldReserve:
		return s.ReserveField(ctx, o), nil
	case offer.FieldReserveHours:
		return s.ReserveHoursField(ctx, o), nil
	}
	return Field{}, ErrNoSuchField
}

func attributeField(o *offer.Offer, name string) Field {
	return Field{
		Label: words.Quoted(name),
		Get:   func() string { return history.AttributeValue(o.Attributes, name) },
		Set: func(typed string) error {
			o.SetAttribute(name, typed)
			return nil
		},
	}
}

// TypedSize returns the size that the lead has set as its field shows it. It is stored finer, so as to keep its factor.
func TypedSize(o *offer.Offer) string {
	return words.If(o.Size.Known, words.Exact(words.Round(o.Size.Value)), "")
}

func (s *Offers) sizeField(ctx context.Context, o *offer.Offer) Field {
	field := s.hoursField(ctx, "the size", &o.Size)
	set := field.Set
	field.Get = func() string { return TypedSize(o) }
	field.Set = func(typed string) error {
		err := set(typed)
		if err == nil && o.Size.Known && !o.Size.Positive() {
			return fault.New(fault.Invalid, "The size must be above 0. Leave it empty for automatic.")
		}
		return err
	}
	field.Summary = func() string {
		if !o.Size.Known {
			return "Made the size automatic"
		}
		return "Set the size to " + words.Hours(o.Size.Value)
	}
	return field
}

// sliderField is the size again, given as log₁₀ of the hours.
func (s *Offers) sliderField(ctx context.Context, o *offer.Offer) Field {
	field := s.sizeField(ctx, o)
	set := field.Set
	field.Run, field.LoggedAs = "size", offer.FieldSize
	field.Set = func(typed string) error {
		position, err := strconv.ParseFloat(typed, 64)
		if err != nil || !(position >= -2 && position <= math.Log10(offer.MaxHours)) {
			return fault.New(fault.Invalid, "That is no position of the slider.")
		}
		// Three digits are finer than a step of the slider, so every step moves the size.
		unit := math.Pow(10, math.Floor(position)-2)
		return set(words.Exact(math.Round(math.Pow(10, position)/unit) * unit))
	}
	return field
}
