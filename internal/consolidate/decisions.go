package consolidate

import (
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// decisions are source.Decisions, arranged for looking up. Projects are named by their roots.
type decisions struct {
	hoursFrom  map[history.ProjectID]source.ID
	finishedOn map[history.ProjectID]history.Date
	whole      map[history.ProjectID]bool
	pairOf     map[history.JobID]source.Pair
	byTitle    map[string][]source.Pair // by the folded title, newest first
}

func newDecisions(all *source.Decisions) *decisions {
	d := &decisions{
		hoursFrom: map[history.ProjectID]source.ID{}, finishedOn: map[history.ProjectID]history.Date{},
		pairOf: map[history.JobID]source.Pair{}, byTitle: map[string][]source.Pair{},
	}
	for _, project := range slices.Sorted(maps.Keys(all.HoursFrom)) {
		root := all.Merges.Root(project)
		if _, chosen := d.hoursFrom[root]; !chosen || root == project {
			d.hoursFrom[root] = all.HoursFrom[project]
		}
	}
	for _, kept := range all.Whole {
		put(&d.whole, all.Merges.Root(kept.Project), true)
	}
	for _, finish := range all.Finishes {
		root := all.Merges.Root(finish.Project)
		d.finishedOn[root] = max(d.finishedOn[root], finish.Day)
	}
	for _, pair := range slices.Backward(all.Pairs) {
		if _, newer := d.pairOf[pair.Job]; !newer {
			d.pairOf[pair.Job] = pair
		}
		if title := history.Fold(pair.Title); title != "" {
			d.byTitle[title] = append(d.byTitle[title], pair)
		}
	}
	return d
}
