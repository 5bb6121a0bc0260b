package sales

import (
	"context"
	"fmt"

	"precedent/internal/app/offers"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// PricedVariant is one of an offer's variants, priced and weighed as an offer of its own.
type PricedVariant struct {
	ID offer.VariantID
	*Priced
}

// The parts of a variant that a page edits.
const (
	VariantName = "name"
	VariantHas  = "has"  // whether a line is in its price
	VariantSize = "size" // what it reduces a job to
)

// VariantField names the field of one part of a variant.
func VariantField(id offer.VariantID, part string) offer.FieldName {
	return offer.FieldName(fmt.Sprintf("%s%d-%s", offer.VariantPrefix, id, part))
}

// variantField returns the field of that name. line is the index of the job that it is about, or −1.
func (s *Sales) variantField(
	ctx context.Context, o *offer.Offer, line int, name offer.FieldName,
) (offers.Field, error) {
	for _, id := range o.Variants.IDs() {
		switch {
		case name == VariantField(id, VariantName):
			return offers.Field{
				Label: "the name of the variant " + words.Quoted(o.Variants.Name(id)),
				Get:   func() string { return o.Variants.Name(id) },
				Set:   func(typed string) error { return o.RenameVariant(id, typed) },
			}, nil
		case line < 0 || o.Jobs[line].Kind == offer.Section:
		case name == VariantField(id, VariantHas):
			return includedField(o, &o.Jobs[line], id), nil
		case name == VariantField(id, VariantSize) && id != o.Variants.Recommended:
			return s.reducedField(ctx, o, line, id), nil
		}
	}
	return offers.Field{}, offer.ErrNoVariant
}

func includedField(o *offer.Offer, job *offer.Job, id offer.VariantID) offers.Field {
	title, variant := words.Quoted(job.Title), "the variant "+words.Quoted(o.Variants.Name(id))
	return offers.Field{
		Get: func() string { return words.If(job.Includes(id), "on", "") },
		Set: func(typed string) error {
			planned := o.PlannedTotal()
			o.Include(job, id, typed != "")
			o.Reserve.Follow(planned, o.PlannedTotal())
			return nil
		},
		Summary: func() string {
			return words.If(job.Includes(id), "Put "+title+" into "+variant, "Took "+title+" out of "+variant)
		},
	}
}

// TypedReduction returns what a variant reduces a job to, as TypedSize would, and nothing if it has the job whole.
func TypedReduction(job *offer.Job, id offer.VariantID) string {
	to := job.Variants[id-1].Reduction
	switch {
	case !job.ReducedIn(id):
		return ""
	case job.Quantity.Known() && to.Count > 0:
		return words.Exact(to.Count)
	}
	return words.Typed(to.Hours)
}

func (s *Sales) reducedField(ctx context.Context, o *offer.Offer, line int, id offer.VariantID) offers.Field {
	job := &o.Jobs[line]
	to, variant := &job.Variants[id-1].Reduction, " in the variant "+words.Quoted(o.Variants.Name(id))
	return offers.Field{
		Get: func() string { return TypedReduction(job, id) },
		Set: func(typed string) error {
			if *to = (offer.Reduction{}); typed == "" || typed == TypedSize(job) {
				return nil
			}
			advised, err := s.offers.Advise(ctx, o)
			if err == nil {
				*to, err = s.parseReduction(ctx, advised, line, typed)
			}
			return err
		},
		Summary: func() string {
			title := words.Quoted(job.Title)
			return words.If(job.ReducedIn(id), "Reduced "+title+" to "+ReducedTo(job, *to), "Left "+title+" whole") +
				variant
		},
	}
}

// RemoveVariant takes a variant out of a draft. seen is the name that the page showed for it.
func (s *Sales) RemoveVariant(
	ctx context.Context, id offer.ID, variant offer.VariantID, seen string,
) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if !o.Variants.Has(variant) || o.Variants.Name(variant) != seen {
			return offer.Change{}, offer.ErrNoVariant
		}
		change := offer.Change{Action: offer.ActionRemoveVariant, Summary: "Removed the variant " + words.Quoted(seen)}
		return change, o.RemoveVariant(variant)
	})
}
