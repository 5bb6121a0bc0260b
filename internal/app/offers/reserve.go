package offers

import (
	"context"
	"slices"
	"strconv"

	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/words"
)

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
	choices = append(choices, ReserveChoice{string(offer.ReserveFixed), "My own figure"})
	choices = append(choices, ReserveChoice{string(offer.ReserveNone), "None"})
	return choices, present
}

// ReserveField edits how the reserve is set. Its values are those of ReserveChoices.
func (s *Offers) ReserveField(ctx context.Context, o *offer.Offer) Field {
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
		Summary: func() string { return "Set the reserve to " + words.Quoted(chosen.Label) },
	}
}

// ReserveHoursField edits the lead's own figure for the reserve. Without one, the reserve is the usual overrun.
func (s *Offers) ReserveHoursField(ctx context.Context, o *offer.Offer) Field {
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
