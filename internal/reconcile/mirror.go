package reconcile

import (
	"maps"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// booking is what two trackers' accounts of one time entry share, even if one rounds it up to a quarter of an hour.
type booking struct {
	day      history.Date
	quarters int
	name     string // the job's title, or the person's
}

// mirrors finds other sources' projects that have the same time entries as an arriving one, whatever they are called.
type mirrors struct {
	*planner
	byBooking map[booking][]*book
}

// newMirrors reads the projects that other sources have booked on in the time of some books.
func (p *planner) newMirrors(arriving []*book) *mirrors {
	m := &mirrors{planner: p}
	days := map[source.ID]source.Period{}
	for _, b := range arriving {
		for i := range b.Entries {
			days[b.source] = days[b.source].With(b.Entries[i].Day)
		}
	}
	var books []*book
	for _, id := range slices.Sorted(maps.Keys(p.sources)) {
		var others source.Period
		for of, period := range days {
			if of != id {
				others = others.With(period.First).With(period.Last)
			}
		}
		if others.IsZero() {
			continue
		}
		books = append(books, slices.DeleteFunc(slices.Clone(arriving),
			func(b *book) bool { return b.source != id })...)
		if id <= p.ledger.Last.Source {
			books = append(books, p.load(p.note(p.Booked(p.ctx, id, others)))...)
		}
	}
	for _, b := range distinctBooks(books) {
		m.eachEntry(b, func(ways [2]booking) {
			for _, way := range ways {
				if known := m.byBooking[way]; way.name != "" && !slices.Contains(known, b) {
					put(&m.byBooking, way, append(known, b))
				}
			}
		})
	}
	return m
}

func (m *mirrors) eachEntry(b *book, visit func([2]booking)) {
	titles := map[history.JobID]string{}
	for _, job := range source.JobsOf(b.Jobs) {
		titles[job.Job] = m.fold(job.Title)
	}
	for i := range b.Entries {
		e := &b.Entries[i]
		quarters := int(math.Ceil(4*e.Hours.Value - 0.05))
		visit([2]booking{{e.Day, quarters, titles[e.Job]}, {e.Day, quarters, m.fold(e.Person)}})
	}
}

// of returns the projects that have nearly all of a book's entries, or nearly all of whose entries it has.
func (m *mirrors) of(own *book) (ids []history.ProjectID) {
	const fewest, nearlyAll = 6, 0.85
	if len(m.byBooking) == 0 {
		return nil
	}
	twins, lengths := map[*book]int{}, map[int]bool{}
	m.eachEntry(own, func(ways [2]booking) {
		lengths[ways[0].quarters] = true
		for _, other := range distinctBooks(slices.Concat(m.byBooking[ways[0]], m.byBooking[ways[1]])) {
			twins[other]++
		}
	})
	for other, count := range twins {
		smaller := min(len(own.Entries), len(other.Entries))
		if other.source != own.source && len(lengths) > 2 && min(count, smaller) >= fewest &&
			float64(count) >= nearlyAll*float64(smaller) {
			ids = append(ids, other.id)
		}
	}
	return ids
}
