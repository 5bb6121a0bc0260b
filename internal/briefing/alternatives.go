package briefing

import (
	"cmp"
	"slices"
)

// groupAlternatives groups the services of the nearest projects that stand in for each other, such as two wordings that
// the catalogue has not joined. They are of one type and never in one project, although chance alone would have put
// them together in some: a·b / n ≥ leastExpected, if a and b of n projects have them. The commonest leads its group.
func (d *drafting) groupAlternatives(nearest []int32) {
	const leastExpected = 1
	counts := d.count(nearest)
	var services []int
	for s, count := range counts {
		if count > 0 {
			services = append(services, s)
		}
	}
	slices.SortStableFunc(services, func(a, b int) int { return cmp.Or(counts[b]-counts[a], d.having[b]-d.having[a]) })
	d.alternatives = nil
	var sizes []int
	for _, s := range services {
		best, bestLikeness := -1, 0.0
		for g, group := range d.alternatives {
			if sizes[g]*counts[s] < leastExpected*len(nearest) || !d.standsIn(s, group) {
				continue
			}
			if likeness := float64(sizes[g]+counts[s]) / float64(len(nearest)); likeness > bestLikeness {
				best, bestLikeness = g, likeness
			}
		}
		if best < 0 {
			d.alternatives, sizes = append(d.alternatives, []int{s}), append(sizes, counts[s])
		} else {
			d.alternatives[best], sizes[best] = append(d.alternatives[best], s), sizes[best]+counts[s]
		}
	}
}

func (d *drafting) standsIn(s int, group []int) bool {
	return !slices.ContainsFunc(group, func(other int) bool {
		return d.services[s].Type != d.services[other].Type || meet(d.projectsOf(s), d.projectsOf(other))
	})
}

// meet reports whether two ascending lists have a project in common.
func meet(a, b []int32) bool {
	return slices.ContainsFunc(a, func(p int32) bool {
		_, found := slices.BinarySearch(b, p)
		return found
	})
}

// alternativesOf returns a service's group, which may be itself alone.
func (d *drafting) alternativesOf(s int) []int {
	if g := slices.IndexFunc(d.alternatives, func(group []int) bool { return slices.Contains(group, s) }); g >= 0 {
		return d.alternatives[g]
	}
	return []int{s}
}

// havingAny counts the similar projects that had one of some alternatives.
func (d *drafting) havingAny(group []int) (count int) {
	for _, s := range group {
		count += d.having[s]
	}
	return count
}

// share is the share of the similar projects that had a service, or one in its place.
func (d *drafting) share(s int) float64 {
	return float64(d.havingAny(d.alternativesOf(s))) / float64(max(len(d.similar), 1))
}
