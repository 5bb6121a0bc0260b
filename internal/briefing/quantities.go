package briefing

import (
	"slices"
	"strings"

	"precedent/internal/briefing/prose"
	"precedent/internal/history"
	"precedent/internal/service"
)

// quantities gives each number of things in the text to the drafted job that it fits best, and to any other that is
// asked for and counted in such things: 64 pages are to be laid out, and to be proofread.
func (d *drafting) quantities(drafted []int) map[int]history.Quantity {
	const least = 3
	quantities, best := map[int]history.Quantity{}, map[int]int{}
	for i := range d.clauses {
		c := &d.clauses[i]
		if !c.Stance.Asks() {
			continue
		}
		for _, count := range c.Counts() {
			fits, counted := make([]int, len(drafted)), make([]history.Quantity, len(drafted))
			for j, s := range drafted {
				fits[j], counted[j] = d.fit(count, c, s)
			}
			for j, s := range drafted {
				shares := fits[j] == slices.Max(fits) && d.found[s] != nil
				if fits[j] >= least && fits[j] > best[s] && (shares || j == slices.Index(fits, slices.Max(fits))) {
					quantities[s], best[s] = counted[j], fits[j]
				}
			}
		}
	}
	return quantities
}

// fit rates a count as the quantity of a service: the service is counted in such things, or they are what names it,
// and the text asks for it in the same clause or sentence.
func (d *drafting) fit(count prose.Count, c *clause, s int) (int, history.Quantity) {
	quantity := service.ReadQuantity(count.Figure + " " + count.Things)
	m, fit := d.found[s], 0
	if quantity.Known() && quantity.Unit == d.services[s].Unit {
		fit += 3
	}
	if m == nil {
		return fit, quantity
	}
	for noun := range strings.FieldsSeq(count.Things) {
		if m.clause == c && hasAny(m.terms, d.vocabulary.termsOf(noun)) {
			fit++
			if !quantity.Known() {
				quantity.Count, _ = service.ParseCount(count.Figure)
				quantity.Unit = service.UnitOf(noun)
			}
			break
		}
	}
	if m.clause == c && quantity.Known() && quantity.Unit != "days" { // days mostly say when it is due
		fit++
	}
	switch {
	case !quantity.Known():
		return 0, quantity
	case m.clause == c:
		fit += 2
	case m.clause.sentence == c.sentence:
		fit++
	}
	return fit, quantity
}
