package corpus

import (
	"cmp"
	"slices"

	"precedent/internal/history"
)

// Timeline is the order in which a firm came to know its projects.
type Timeline struct {
	Days     []history.Date // when each was offered, ascending
	ends     []history.Date // when its hours were known
	finished []int32        // the projects in order of their ends
}

func newTimeline(projects []*history.Project) *Timeline {
	count := len(projects)
	t := &Timeline{Days: make([]history.Date, count), ends: make([]history.Date, count), finished: make([]int32, count)}
	for p, project := range projects {
		t.Days[p] = day(project)
		t.ends[p], t.finished[p] = max(project.Finished(), t.Days[p]), int32(p)
	}
	slices.SortFunc(t.finished, func(a, b int32) int {
		return cmp.Or(cmp.Compare(t.ends[a], t.ends[b]), cmp.Compare(a, b))
	})
	return t
}

// day returns a project's date or, without one, the day it was finished.
func day(project *history.Project) history.Date {
	if project.Date.IsZero() {
		return project.Finished()
	}
	return project.Date
}

// Last returns the day of the newest project, or zero if there is none.
func (t *Timeline) Last() history.Date {
	if len(t.Days) == 0 {
		return 0
	}
	return t.Days[len(t.Days)-1]
}

// Replay calls offered and finished for every project, in the order in which that happened. What is
// worked out for a project when it is offered thus rests on its past alone, as it does for a draft.
func (t *Timeline) Replay(offered, finished func(project int32)) {
	waiting := t.finished
	for p := range int32(len(t.Days)) {
		for ; t.KnownBefore(waiting[0], p); waiting = waiting[1:] {
			finished(waiting[0])
		}
		offered(p)
	}
	for _, p := range waiting {
		finished(p)
	}
}

// KnownBefore reports whether one project was finished when another was offered.
func (t *Timeline) KnownBefore(past, offer int32) bool {
	return past < offer && t.ends[past] <= t.Days[offer]
}
