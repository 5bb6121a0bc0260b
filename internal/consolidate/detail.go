package consolidate

import (
	"cmp"

	"precedent/internal/history"
)

// Detail is what the rows say of a job beyond what the history keeps.
type Detail struct {
	Days  []history.DayHours // the time entries that count
	Group string             // the title of its epic or topmost parent, or else its component
}

// detailOf gathers the detail of a job from its accounts.
func (t *tally) detailOf(set []*job) (detail Detail) {
	for _, job := range set {
		detail.Group = cmp.Or(detail.Group, job.group)
		if t.actuals.has(job) && !job.outvoted {
			detail.Days = append(detail.Days, job.days...)
		}
	}
	return detail
}

func (t *ticket) groupTitle() string {
	if t.root != t {
		return t.root.title
	}
	return t.Component
}
