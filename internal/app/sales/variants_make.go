package sales

import (
	"context"
	"slices"

	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// variantNames are for the smallest, the middle and the largest variant. The customer reads them, so none speaks of
// the budget.
var variantNames = map[document.Language][offer.MaxVariants]string{
	document.English: {"Basic", "Standard", "Complete"},
	document.German:  {"Basis", "Standard", "Komplett"},
	document.French:  {"Essentiel", "Standard", "Complet"},
}

// usualNames returns the names for variants in the language of an offer's document.
func (s *Sales) usualNames(ctx context.Context, o *offer.Offer) ([offer.MaxVariants]string, error) {
	language, err := s.Language(ctx, o)
	return variantNames[language], err
}

// translateVariants puts the variants' names into the draft's language, unless the lead has typed one of them.
func (next *draft) translateVariants() {
	variants := next.Quote.Variants
	for _, language := range document.Languages {
		names := variantNames[language]
		typed := func(v price.Variant) bool { return !slices.Contains(names[:], v.Name) }
		if slices.ContainsFunc(variants, typed) {
			continue
		}
		for i := range variants {
			variants[i].Name = variantNames[next.Language][slices.Index(names[:], variants[i].Name)]
		}
		return
	}
}

// MakeVariants gives a draft up to three variants that differ, from its priorities and its budget.
func (s *Sales) MakeVariants(ctx context.Context, id offer.ID) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if o.Variants.Any() {
			return offer.Change{}, fault.New(fault.Conflict, "Nothing was changed, because the offer has variants now.")
		}
		names, err := s.usualNames(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		everything, err := s.pricedAlone(ctx, o.With())
		if err != nil {
			return offer.Change{}, err
		}
		if obstacles := priceObstacles(everything.Quote); len(obstacles) > 0 {
			return offer.Change{}, fault.New(fault.Invalid, "Variants need a price. %s", obstacles[0].Text)
		}
		o.Cut(everything.nonessential()...)
		// The others are priced from the offer as it stands now, just as the page will price them.
		edited, err := s.offers.Try(ctx, everything.Advised, o)
		if err != nil {
			return offer.Change{}, err
		}
		recommended := everything.pricer.price(edited)
		versions := recommended.versions()
		if len(versions) < 2 {
			return offer.Change{}, fault.New(fault.Invalid,
				"All variants would be the same. Mark the lines that can go as coulds, or add a variant by hand.")
		}
		var made []string
		for i, version := range versions {
			if i == len(versions)-1 {
				i = offer.MaxVariants - 1 // the largest has everything
			}
			o.Variants.Names[i], made = names[i], append(made, words.Quoted(names[i]))
			o.SetVariant(offer.VariantID(i+1), version.Offer)
			if version == recommended {
				o.Variants.Recommended = offer.VariantID(i + 1)
			}
		}
		return offer.Change{Action: offer.ActionAddVariant, Summary: "Made the variants " + words.Series(made)}, nil
	})
}

// nonessential returns the cuts that make the offer the variant to recommend: its coulds become options. Where the
// budget has room for some of them but not for all, those stay.
func (p *Priced) nonessential() []offer.Cut {
	candidates, _ := p.candidates(p.DidWithout())
	coulds := slices.DeleteFunc(candidates, func(c candidate) bool { return c.Need != offer.Could })
	if p.OverBudget() {
		coulds = p.choose(coulds, p.Offer.Pricing.Budget.Decimal)
	}
	if p.after(coulds).AtPrice == nil {
		return nil
	}
	return cutsOf(coulds)
}

// versions returns the offer as it stands and up to two others that differ, the cheapest first. They are the first
// there are of: one within the budget, the complete one, and the lean ones.
func (p *Priced) versions() []*Priced {
	candidates, _ := p.candidates(p.DidWithout())
	var wanted []*Priced
	if p.OverBudget() {
		wanted = append(wanted, p.after(p.choose(candidates, p.Offer.Pricing.Budget.Decimal)))
	}
	wanted = append(wanted, p.as(p.Offer.WithOptions()))
	versions := []*Priced{p}
	for _, version := range append(wanted, p.lean(candidates)...) {
		alike := slices.ContainsFunc(versions, func(other *Priced) bool { return other.Quote.Alike(version.Quote) })
		sound := version.Quote.Fees().IsPositive() && priceObstacles(version.Quote) == nil
		if len(versions) < offer.MaxVariants && !alike && sound {
			versions = append(versions, version)
		}
	}
	slices.SortStableFunc(versions, func(a, b *Priced) int { return a.Quote.Net.Cmp(b.Quote.Net) })
	return versions
}

// lean returns smaller versions that can still be delivered, since they keep what most similar projects had: without
// all that can be spared, with smaller quantities as well, and without only the first half of it.
func (p *Priced) lean(candidates []candidate) []*Priced {
	var spared, fewer []candidate
	for _, c := range candidates {
		if !c.Reduces() && (c.Need == offer.Could || c.Without.Of < fewestToGoBy || c.Without.Share() >= 0.5) {
			spared = append(spared, c)
		}
	}
	for _, c := range candidates {
		if c.Count > 0 && !slices.ContainsFunc(spared, func(other candidate) bool { return other.Job == c.Job }) {
			fewer = append(fewer, c)
		}
	}
	return []*Priced{p.after(spared), p.after(slices.Concat(spared, fewer)), p.after(spared[:len(spared)/2])}
}

// AddVariant adds a variant that is like the offer, for the lead to tick.
func (s *Sales) AddVariant(ctx context.Context, id offer.ID) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) { return s.addVariant(ctx, o, nil) })
}

// KeepCutsAsVariant leaves a draft as it is, and adds what the steps to the budget make of it as a variant.
// seen is Fit.Seen.
func (s *Sales) KeepCutsAsVariant(ctx context.Context, id offer.ID, seen string) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		cuts, err := s.seenCuts(ctx, o, seen)
		if err != nil {
			return offer.Change{}, err
		}
		priced, err := s.Priced(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		fitted := priced.as(o.With(cuts...))
		for _, variant := range priced.Quote.Variants {
			if variant.Quote.Alike(fitted.Quote) {
				return offer.Change{}, fault.New(fault.Invalid, "That is the variant %s.", words.Quoted(variant.Name))
			}
		}
		return s.addVariant(ctx, o, cuts)
	})
}

func (s *Sales) addVariant(ctx context.Context, o *offer.Offer, cuts []offer.Cut) (offer.Change, error) {
	names, err := s.usualNames(ctx, o)
	if err != nil {
		return offer.Change{}, err
	}
	own := names[1]
	taken := func(name string) bool {
		return slices.ContainsFunc(o.Variants.Names[:], func(n string) bool {
			return history.Fold(n) == history.Fold(name)
		})
	}
	// Two variants leave one of three names.
	name := names[max(slices.IndexFunc(names[:], func(name string) bool { return !taken(name) }), 0)]
	variant, err := o.AddVariant(name, own)
	if err != nil {
		return offer.Change{}, err
	}
	o.SetVariant(variant, o.With(cuts...))
	summary := "Added the variant " + words.Quoted(name) + words.If(len(cuts) > 0, " to fit the budget", "")
	return offer.Change{Action: offer.ActionAddVariant, Summary: summary}, nil
}
