package sales

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/app/offers"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// fewestToGoBy is how many precedents or similar projects it takes for history to show something.
const fewestToGoBy = 3

// hardlyAny is the share of similar projects below which those that did without a job are taken for exceptions.
const hardlyAny = 0.2

// candidate is a cut that could be proposed, with the evidence for it.
type candidate struct {
	offer.Cut
	Line    int // in the offer
	Need    offer.Priority
	Without offers.Tally // the similar projects that did without the job
	Within  offers.Tally // the precedents that were done within the reduced hours, if it is not by quantity
}

// stage says when a candidate's turn comes: first the coulds, then the shoulds that half of the similar projects did
// without, then reductions by quantity and by hours, and last the other shoulds.
func (c *candidate) stage() int {
	switch {
	case c.Need == offer.Could:
		return 0
	case !c.Reduces() && c.Without.Share() >= 0.5 && c.Without.Of > 0:
		return 1
	case c.Count > 0:
		return 2
	case c.Reduces():
		return 3
	}
	return 4
}

// candidates returns the cuts that could be proposed, in their order, and the titles for Fit.Needed.
// Musts, percentage lines, recurring lines and those that the lead has decided on are never among them.
func (p *Priced) candidates(without []offers.Tally) (all []candidate, needed []string) {
	for i := range p.Offer.Jobs {
		job := &p.Offer.Jobs[i]
		if !job.Counted() || job.Kind == offer.Percentage || job.Need() == offer.Must || job.Fitted != offer.Undecided {
			continue
		}
		drop := candidate{Cut: offer.Cut{Job: job.ID}, Line: i, Need: job.Need(), Without: without[i]}
		if job.Priority == "" && without[i].Share() < hardlyAny && without[i].Of >= fewestToGoBy {
			needed = append(needed, job.Title)
		} else {
			all = append(all, drop)
		}
		if reduced, possible := p.leastOf(drop); possible && job.Need() == offer.Should {
			all = append(all, reduced)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Or(
			cmp.Compare(a.stage(), b.stage()), cmp.Compare(b.Without.Share(), a.Without.Share()),
			p.Quote.Lines[b.Line].Amount.Cmp(p.Quote.Lines[a.Line].Amount),
		)
	})
	return all, needed
}

// leastOf returns the furthest that a job can be reduced: to half of its quantity or, without one, to the hours within
// which a quarter of its precedents were done, and two at least. Less than a tenth off is not worth a step.
func (p *Priced) leastOf(c candidate) (_ candidate, possible bool) {
	job, took := &p.Offer.Jobs[c.Line], p.Took(c.Line)
	switch {
	case job.Kind != offer.Hourly:
		return c, false
	case job.Quantity.Count >= 2:
		c.Reduction = p.ToCount(c.Line, roundCount(job.Quantity.Count/2, math.Ceil))
	case len(took) >= fewestToGoBy:
		c = p.toHours(c, took[max((len(took)+3)/4, 2)-1])
	}
	return c, c.Hours.Positive() && c.Hours.Value <= 0.9*job.Planned().Value
}

func (p *Priced) toHours(c candidate, hours float64) candidate {
	took := p.Took(c.Line)
	c.Hours, c.Within = history.HoursOf(p.Rounding.Up(hours)), offers.Tally{Of: len(took)}
	for _, precedent := range took {
		if offer.RoundHours(precedent) <= c.Hours.Value {
			c.Within.Count++
		}
	}
	return c
}

// milder returns reductions that go a quarter, half and three quarters as far as one does.
func (p *Priced) milder(c candidate) (milder []candidate) {
	job := &p.Offer.Jobs[c.Line]
	for _, share := range []float64{0.25, 0.5, 0.75} {
		partWay := func(from, to float64) float64 { return from + share*(to-from) }
		less := p.toHours(c, partWay(job.Planned().Value, c.Hours.Value))
		if c.Count > 0 {
			less = c
			less.Reduction = p.ToCount(c.Line, roundCount(partWay(job.Quantity.Count, c.Count), math.Floor))
		}
		milder = append(milder, less)
	}
	return milder
}

// roundCount rounds up or down to a count that a person would offer: a whole one up to 20, fives up to 100, and two
// significant digits above.
func roundCount(count float64, round func(float64) float64) float64 {
	step := 1.0
	switch {
	case count > 100:
		step = math.Pow(10, math.Floor(math.Log10(count))-1)
	case count > 20:
		step = 5
	}
	return step * round(count/step)
}
