package sales

import (
	"context"
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/offer"
)

// Fit is a way to bring an offer's price down to the customer's budget, or as near to it as its musts allow.
type Fit struct {
	Steps []Step
	After *Priced         // the offer once all steps are taken
	Gap   decimal.Decimal // by how much that is still over the budget; zero if it fits
	// Needed are the lines that stay though they are no stated musts, since nearly all similar projects had them.
	Needed []string
}

// Step is a proposed cut, with what it does after the steps before it.
type Step struct {
	candidate
	Saved decimal.Decimal // before VAT, with the percentage lines, the reserve and the discount that follow
	After *Priced
}

// OverBudget reports whether the offer has a price, and a budget that it exceeds.
func (p *Priced) OverBudget() bool {
	return p.AtBudget != nil && p.Quote.Net.GreaterThan(p.Offer.Pricing.Budget.Decimal)
}

// DiscountToFit returns the discount that meets the budget, if that is known to leave a margin. With variants there
// is none, since it would come off the smaller ones too.
func (p *Priced) DiscountToFit() (discount offer.Discount, sound bool) {
	if !p.OverBudget() || p.Offer.Variants.Any() || p.AtBudget.Margin == nil || p.AtBudget.Margin.Amount <= 0 {
		return discount, false
	}
	return p.Quote.DiscountFor(p.Offer.Pricing.Budget.Decimal)
}

// Fit proposes the cuts that bring a draft within its budget. It returns nil unless the draft is over it.
func (s *Sales) Fit(ctx context.Context, p *Priced) (*Fit, error) {
	if !p.OverBudget() || !p.Offer.Editable() {
		return nil, nil
	}
	budget := p.Offer.Pricing.Budget.Decimal
	candidates, needed := p.candidates(p.DidWithout())
	fit := &Fit{After: p, Needed: needed}
	// The steps are priced with today's proposals. Taking them moves those a little, and so the reserve. The result is
	// therefore priced as the edited offer will be, and if that is over the budget, the steps aim lower by as much.
	const tries = 3
	target := budget
	for range tries {
		fit.Steps = p.steps(p.choose(candidates, target))
		if len(fit.Steps) == 0 {
			break
		}
		last := &fit.Steps[len(fit.Steps)-1]
		edited, err := s.offers.Try(ctx, p.Advised, last.After.Offer)
		if err != nil {
			return nil, err
		}
		aimed := last.After.Quote.Net
		fit.After = p.pricer.price(edited)
		last.After, last.Saved = fit.After, last.Saved.Add(aimed).Sub(fit.After.Quote.Net)
		if !fit.After.OverBudget() || aimed.GreaterThan(target) {
			break
		}
		target = aimed.Sub(fit.After.Quote.Net.Sub(budget))
	}
	fit.Gap = decimal.Max(fit.After.Quote.Net.Sub(budget), decimal.Zero)
	return fit, nil
}

// choose takes candidates in their order until the price is within a target that it is over now. A later cut of a
// job takes the place of an earlier one.
func (p *Priced) choose(candidates []candidate, target decimal.Decimal) (chosen []candidate) {
	now := p
	for _, next := range candidates {
		trial := slices.DeleteFunc(slices.Clone(chosen), func(c candidate) bool { return c.Job == next.Job })
		trial = append(trial, next)
		if after := p.after(trial); after.improvesOn(now, next.Cut) {
			chosen, now = trial, after
		}
		if now.Quote.Net.LessThanOrEqual(target) {
			return p.spare(chosen, candidates, target)
		}
	}
	return chosen
}

// spare takes back as much as it can of cuts that reach the target, within the priority of the last one.
func (p *Priced) spare(chosen, candidates []candidate, target decimal.Decimal) []candidate {
	last := chosen[len(chosen)-1]
	fits := func(trial []candidate) bool {
		after := p.after(trial)
		return after.Quote.Net.LessThanOrEqual(target) && after.improvesOn(p, trial[len(trial)-1].Cut)
	}
	// A large last cut can make earlier ones needless. Those that hurt most are spared first.
	for i := len(chosen) - 2; i >= 0 && chosen[i].Need == last.Need; i-- {
		if trial := slices.Delete(slices.Clone(chosen), i, i+1); fits(trial) {
			chosen = trial
		}
	}
	// The last job stays if reducing it will do, and is reduced no further than it has to be.
	if i := slices.IndexFunc(candidates, func(c candidate) bool { return c.Job == last.Job && c.Reduces() }); i >= 0 {
		for _, milder := range append(p.milder(candidates[i]), candidates[i]) {
			if trial := append(slices.Clone(chosen[:len(chosen)-1]), milder); fits(trial) {
				return trial
			}
		}
	}
	return chosen
}

// improvesOn reports whether a cut lowers the price, and leaves something to offer. Fewer hours for the same work are
// a discount in all but name, so they must not be expected to make a loss.
func (p *Priced) improvesOn(before *Priced, cut offer.Cut) bool {
	if p.AtPrice == nil || !p.Quote.Net.IsPositive() || !p.Quote.Net.LessThan(before.Quote.Net) {
		return false
	}
	margin := p.AtPrice.Margin
	return !cut.Reduces() || cut.Count > 0 || margin == nil || margin.Amount > 0
}

func (p *Priced) after(chosen []candidate) *Priced { return p.as(p.Offer.With(cutsOf(chosen)...)) }

func cutsOf(chosen []candidate) []offer.Cut {
	cuts := make([]offer.Cut, len(chosen))
	for i := range chosen {
		cuts[i] = chosen[i].Cut
	}
	return cuts
}

func (p *Priced) steps(chosen []candidate) []Step {
	steps, before := make([]Step, len(chosen)), p
	for i := range chosen {
		after := p.after(chosen[:i+1])
		steps[i] = Step{chosen[i], before.Quote.Net.Sub(after.Quote.Net), after}
		before = after
	}
	return steps
}
