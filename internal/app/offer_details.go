package app

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// AttributeField starts the name of the field for an attribute.
const AttributeField = "attribute:"

func (s *Offers) offerField(ctx context.Context, o *offer.Offer, name string) (Field, error) {
	if attribute, ok := strings.CutPrefix(name, AttributeField); ok {
		return attributeField(o, attribute), nil
	}
	switch name {
	case "title":
		return required(nameField("the title", &o.Title)), nil
	case "customer":
		return nameField("the customer", &o.Customer), nil
	case "contact":
		return nameField("the contact", &o.Contact), nil
	case "lead":
		return nameField("the lead", &o.Lead), nil
	case "briefing":
		return textField("the briefing", &o.Briefing), nil
	case "size":
		return s.sizeField(ctx, o), nil
	case "slider":
		return s.sliderField(ctx, o), nil
	case "reserve":
		return s.reserveField(ctx, o), nil
	case "reserve-hours":
		return s.reserveHoursField(ctx, o), nil
	}
	return Field{}, errNoSuchField
}

func attributeField(o *offer.Offer, name string) Field {
	return Field{
		Label: quoted(name),
		Get:   func() string { return history.AttributeValue(o.Attributes, name) },
		Set: func(typed string) error {
			o.Attributes = slices.DeleteFunc(o.Attributes, func(a history.Attribute) bool { return a.Name == name })
			if value := history.Tidy(typed); value != "" {
				o.Attributes = append(o.Attributes, history.Attribute{Name: name, Value: value})
			}
			return nil
		},
	}
}

func (s *Offers) sizeField(ctx context.Context, o *offer.Offer) Field {
	field := s.hoursField(ctx, "the size", &o.Size)
	set := field.Set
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
		return "Set the size to " + words.Recorded(o.Size)
	}
	return field
}

// sliderField is the size again, given as log₁₀ of the hours.
func (s *Offers) sliderField(ctx context.Context, o *offer.Offer) Field {
	field := s.sizeField(ctx, o)
	set := field.Set
	field.Run, field.Set = "size", func(typed string) error {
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

// ReserveChoice is one way of setting the reserve, as a page offers it.
type ReserveChoice struct {
	Value string
	Label string
}

// ReserveChoices returns the ways of setting the reserve, and the value of the present one.
func ReserveChoices(reserve offer.Reserve) (choices []ReserveChoice, present string) {
	levels := []float64{0.5, 0.7, 0.8, 0.9, 0.95}
	present = string(reserve.Mode)
	if reserve.Mode == offer.ReserveConfidence {
		present = words.Exact(reserve.Confidence)
		levels = append(levels, offer.RoundHours(reserve.Confidence))
		slices.Sort(levels)
	}
	choices = []ReserveChoice{{string(offer.ReserveExpected), "The usual overrun"}}
	for _, level := range slices.Compact(levels) {
		choices = append(choices, ReserveChoice{words.Exact(level), "To be " + words.Percent(level) + " sure"})
	}
	return append(choices, ReserveChoice{string(offer.ReserveFixed), "My own figure"}, ReserveChoice{string(offer.ReserveNone), "None"}), present
}

func (s *Offers) reserveField(ctx context.Context, o *offer.Offer) Field {
	var chosen ReserveChoice
	return Field{
		Get: func() string {
			_, present := ReserveChoices(o.Reserve)
			return present
		},
		Set: func(typed string) error {
			choices, _ := ReserveChoices(o.Reserve)
			i := slices.IndexFunc(choices, func(choice ReserveChoice) bool { return choice.Value == typed })
			if i < 0 {
				return fault.New(fault.Invalid, "That is no way of setting the reserve.")
			}
			chosen = choices[i]
			if level, err := strconv.ParseFloat(typed, 64); err == nil {
				o.Reserve.Mode, o.Reserve.Confidence = offer.ReserveConfidence, level
				return nil
			}
			// The lead's own figure starts from the reserve as it stands.
			advised, err := s.Advise(ctx, o)
			if err == nil {
				o.Reserve.Mode, o.Reserve.Hours = offer.ReserveMode(typed), advised.Reserve
			}
			return err
		},
		Summary: func() string { return "Set the reserve to " + quoted(chosen.Label) },
	}
}

func (s *Offers) reserveHoursField(ctx context.Context, o *offer.Offer) Field {
	return Field{
		Label: "the reserve's hours",
		Get:   func() string { return words.Typed(o.Reserve.Fixed()) },
		Set: func(typed string) error {
			hours, err := s.parseHours(ctx, typed)
			o.Reserve.Mode, o.Reserve.Hours = offer.ReserveFixed, hours.Value
			if !hours.Known {
				o.Reserve.Mode = offer.ReserveExpected
			}
			return err
		},
	}
}
