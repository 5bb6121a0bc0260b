package sales

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/app/offers"
	"precedent/internal/document"
	"precedent/internal/offer"
)

// SetLetterField changes one value of a draft's letter: the text of a job, unless job is 0.
func (s *Sales) SetLetterField(
	ctx context.Context, id offer.ID, job offer.JobID, name offer.FieldName, typed offers.Typed,
) (*offer.Offer, error) {
	if job == 0 &&
		slices.Contains([]offer.FieldName{offer.FieldTask, offer.FieldNotIncluded, offer.FieldDeadline}, name) {
		return s.offers.SetField(ctx, id, 0, name, typed)
	}
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		next, err := s.nextRevision(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		field, err := next.field(o, job, name)
		if err != nil {
			return offer.Change{}, err
		}
		return field.Apply(job, name, typed)
	})
}

func (next *draft) field(o *offer.Offer, job offer.JobID, name offer.FieldName) (offers.Field, error) {
	d, letter := next.defaults, &o.Pricing.Letter
	if job != 0 {
		return next.jobTextField(o, job, name)
	}
	if text, found := next.texts.find(name); found {
		return text.field(), nil
	}
	switch name {
	case offer.FieldHideHours:
		return offers.SwitchField(&letter.HideHours, "Hid hours and rates from the customer",
			"Showed hours and rates to the customer"), nil
	case offer.FieldLanguage:
		return offers.Field{
			Get: func() string { return string(d.languageOf(letter)) },
			Set: func(typed string) error {
				letter.Language = typed
				return document.Language(typed).Check()
			},
			Summary: func() string { return "Set the language to " + d.languageOf(letter).Name() },
		}, nil
	case offer.FieldValidDays:
		return offers.Field{
			Label: "the days of validity",
			Get:   func() string { return strconv.Itoa(d.validDays(letter)) },
			Set: func(typed string) error {
				if strings.TrimSpace(typed) == "" {
					letter.ValidDays = 0
					return nil
				}
				letter.ValidDays = ParseDays(typed)
				return checkValidity(letter.ValidDays)
			},
		}, nil
	}
	return offers.Field{}, offers.ErrNoSuchField
}

// ParseDays reads a number of days. What is no whole number gives 0, which is never valid.
func ParseDays(typed string) int {
	days, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil {
		return 0
	}
	return days
}
