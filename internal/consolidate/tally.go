package consolidate

import (
	"cmp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// tally turns the sources' accounts of a project's jobs into its jobs.
type tally struct {
	*counter
	*Project
	estimates, actuals *account
	unplanned          map[*job]bool
	all                job  // the span of every source's work
	closed             bool // an offer was closed as this project

	estimating []*project // those whose estimates count
	origins    [][]*job   // the accounts of each of Jobs
}

// count makes a job of each set, and of the hours that only a row for the whole project has.
func (t *tally) count(sets [][]*job, whole *job) {
	t.Date, t.Project.Jobs = t.all.begun, make([]history.Job, 0, len(sets))
	if t.closed {
		t.Date = sets[0][0].begun
	}
	var dropped []*job
	for _, set := range sets {
		if !t.add(set) {
			dropped = append(dropped, set...)
		}
	}
	for i := range t.Reports {
		r := &t.Reports[i]
		r.GivesEstimated = r.Estimated.Known && slices.Contains(t.estimates.sources, r.Source)
		r.GivesActual = r.Actual.Known && slices.Contains(t.actuals.sources, r.Source)
		for _, job := range t.projects[r.Project].jobs {
			r.Actual, r.GivesActual = r.Actual.Plus(job.typed), r.GivesActual || job.typed.Known
		}
	}
	if whole != nil {
		t.addRest(whole)
	}
	t.markUnpaired()
	t.subtractClaims(dropped)
}

// add reports whether a set makes a job. It does not if it has figures only from sources that do not give them.
func (t *tally) add(set []*job) bool {
	estimated, _ := t.estimates.figuresIn(set)
	_, actual := t.actuals.figuresIn(set)
	actual = withTyped(actual, set)
	for _, job := range set {
		if !estimated.Known && job.estimated.Known && slices.ContainsFunc(set, t.estimates.has) {
			estimated = job.estimated
		}
		if job.estimated.Known && t.estimates.has(job) && !slices.Contains(t.estimating, job.origin) {
			t.estimating = append(t.estimating, job.origin)
		}
	}
	hadFigures := slices.ContainsFunc(set, func(j *job) bool { return j.estimated.Known || j.actual().Known })
	if hadFigures && !estimated.Known && !actual.Known {
		return false
	}
	t.append(set, estimated, actual)
	return true
}

func (t *tally) append(set []*job, estimated, actual history.Hours) {
	joined := t.join(set)
	for _, job := range set {
		if job.id != joined.id {
			t.Aliases = append(t.Aliases, source.Alias{Job: job.id, Into: joined.id})
		}
	}
	if t.Detailed {
		put(&t.Details, joined.id, t.detailOf(set))
	}
	t.origins = append(t.origins, set)
	t.Project.Jobs = append(t.Project.Jobs, history.Job{
		ID: joined.id, Title: joined.title, Type: joined.kind, Finished: t.finishOf(joined),
		Estimated: estimated, Actual: actual,
	})
}

// join describes a job by several accounts of it. It keeps the oldest ID, which others may link to.
func (t *tally) join(set []*job) *job {
	if len(set) == 1 {
		return set[0]
	}
	joined := &job{title: set[0].title}
	if i := slices.IndexFunc(set, func(j *job) bool { return !t.isRenamed(j) && j.ticket == nil }); i >= 0 {
		joined.title = set[i].title
	}
	oldest := slices.MinFunc(set, func(a, b *job) int { return cmp.Compare(a.first, b.first) })
	joined.id, joined.imported = oldest.id, oldest.imported
	var stating source.ID
	for _, job := range slices.SortedFunc(slices.Values(set),
		func(a, b *job) int { return cmp.Compare(a.last, b.last) }) {
		if job.state != source.Unstated && job.origin.source.ID != stating { // the newest source that says so holds
			stating, joined.state = job.origin.source.ID, job.state
			joined.ended = cmp.Or(job.ended, joined.ended)
		}
		joined.takeState(job)
		joined.span(job)
	}
	for _, job := range set {
		joined.kind = cmp.Or(joined.kind, job.kind)
	}
	return joined
}

func (t *tally) finishOf(j *job) history.Date {
	declared := t.decisions.finishedOn[t.ID]
	over := t.closed || !declared.IsZero() && max(t.all.begun, t.all.lastBooked) <= declared
	busy := !t.all.lastBooked.IsZero() && t.NewestEntry-t.all.lastBooked <= RunningDays
	if over || j.state == source.Done || j.state == source.Unstated && !busy {
		return cmp.Or(j.ended, j.lastBooked, j.lastActive, t.all.lastBooked, j.begun, t.all.begun, j.imported)
	}
	return 0
}

// addRest keeps the hours of a row for the whole project that no job accounts for.
func (t *tally) addRest(whole *job) {
	estimated, actual := t.Totals()
	if estimated != whole.estimated {
		t.Size = t.Size.Or(whole.estimated)
	}
	if rest := whole.stated.Value - actual.Value; rest > rounding && !whole.outvoted {
		whole.title, whole.kind = history.OtherWork, ""
		t.append([]*job{whole}, history.Hours{}, history.HoursOf(rest))
		i := slices.IndexFunc(t.Reports, func(r source.Report) bool { return r.Project == whole.origin.id })
		t.Reports[i].GivesActual = true
	}
}

// markUnpaired marks the hours that may belong to an estimate that another source words differently.
func (t *tally) markUnpaired() {
	if len(t.estimating) == 0 || len(t.Reports) == 1 {
		return
	}
	settled := func(j *job) bool {
		pair, paired := t.decisions.pairOf[j.id]
		return t.unplanned[j] || paired && pair.Into == 0 || slices.Contains(t.estimating, j.origin)
	}
	for i := range t.Project.Jobs {
		job := &t.Project.Jobs[i]
		if job.Actual.Positive() && !job.Estimated.Known && !slices.ContainsFunc(t.origins[i], settled) {
			job.Caveat = history.Unpaired
		}
	}
}
