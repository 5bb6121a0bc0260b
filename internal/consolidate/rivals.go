package consolidate

import (
	"cmp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// account is the sources whose figures for a project add up. Different accounts report the same work,
// so one of them gives the project's estimates and one its actual hours.
type account struct {
	sources           []source.ID
	kind              source.Kind
	last              source.RowID // its newest heading
	estimated, actual history.Hours
}

type accounts []*account

// accountsOf returns the accounts of the jobs' sources, without their figures.
func (c *counter) accountsOf(root history.ProjectID, jobs []*job) (all accounts) {
	chosen, decided := c.decisions.hoursFrom[root]
	byLeader := map[source.ID]*account{}
	for i, job := range jobs {
		if i > 0 && job.origin == jobs[i-1].origin {
			continue
		}
		id := job.origin.source.ID
		leader := cmp.Or(c.addsTo[sourceIn{c.root(job.origin.whole), id}], id)
		if decided && chosen == source.AllSources {
			leader = source.AllSources
		}
		a := byLeader[leader]
		if a == nil {
			a = &account{kind: job.origin.source.Kind}
			byLeader[leader], all = a, append(all, a)
		}
		if a.last = max(a.last, job.origin.last); !slices.Contains(a.sources, id) {
			a.sources = append(a.sources, id)
		}
	}
	return all
}

// overlayWorkbooks makes one account of two workbooks if one's jobs are all among the other's. They are
// then versions of one list, and for each job the later figure holds.
func overlayWorkbooks(all accounts, sets [][]*job) accounts {
	slices.SortStableFunc(all, func(a, b *account) int { return cmp.Compare(b.last, a.last) })
	for i := 0; i < len(all); i++ {
		for j := i + 1; j < len(all) && all[i].kind == source.Workbook; j++ {
			if all[j].kind == source.Workbook && overlay(all[i], all[j], sets) {
				all[i].sources = append(all[i].sources, all[j].sources...)
				all, j = slices.Delete(all, j, j+1), j-1
			}
		}
	}
	return all
}

func overlay(later, earlier *account, sets [][]*job) bool {
	onlyLater, onlyEarlier := false, false
	for _, set := range sets {
		inLater, inEarlier := slices.ContainsFunc(set, later.has), slices.ContainsFunc(set, earlier.has)
		onlyLater, onlyEarlier = onlyLater || inLater && !inEarlier, onlyEarlier || inEarlier && !inLater
	}
	if onlyLater && onlyEarlier {
		return false
	}
	for _, set := range sets {
		estimated, actual := later.figuresIn(set)
		for _, job := range set {
			if earlier.has(job) && estimated.Known {
				job.estimated = history.Hours{}
			}
			if earlier.has(job) && actual.Known {
				job.stated = history.Hours{}
			}
		}
	}
	return true
}

func (a *account) has(j *job) bool { return slices.Contains(a.sources, j.origin.source.ID) }

func (a *account) figuresIn(jobs []*job) (estimated, actual history.Hours) {
	for _, job := range jobs {
		if !a.has(job) {
			continue
		}
		if estimated = estimated.Plus(job.estimated); !job.outvoted {
			actual = actual.Plus(job.actual())
		}
	}
	return estimated, actual
}

// choose returns the accounts that give a project's figures. Each may cover only a part of the work, so
// the fullest gives them, unless the firm has chosen one. Among equals, both figures come from one account.
func (c *counter) choose(root history.ProjectID, all accounts, jobs []*job) (estimates, actuals *account) {
	if len(all) == 1 {
		return all[0], all[0]
	}
	for _, a := range all {
		a.estimated, a.actual = a.figuresIn(jobs)
	}
	actuals = slices.MaxFunc(all, func(a, b *account) int {
		return cmp.Or(compareHours(a.actual, b.actual), compareKinds(a, b), compareHours(a.estimated, b.estimated))
	})
	for _, a := range all {
		if a.actual.Known && slices.Contains(a.sources, c.decisions.hoursFrom[root]) {
			actuals = a
		}
	}
	estimates = slices.MaxFunc(all, func(a, b *account) int {
		offered := func(a *account) bool { return a.kind == source.Offers && a.estimated.Known }
		return cmp.Or(
			compareBools(offered(a), offered(b)), compareHours(a.estimated, b.estimated),
			compareBools(a == actuals, b == actuals))
	})
	return estimates, actuals
}

func compareHours(a, b history.Hours) int {
	if difference := a.Value - b.Value; difference > rounding || difference < -rounding {
		return cmp.Compare(a.Value, b.Value)
	}
	return compareBools(a.Known, b.Known)
}

func compareKinds(a, b *account) int {
	return compareBools(a.kind == source.Offers, b.kind == source.Offers)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// settleCutProjects chooses the source of actual hours for the whole of a project that is cut into shares.
// Its shares alone would not meet the hours that another source has under the whole.
func (c *counter) settleCutProjects() {
	var wholes []*project
	jobsOf := map[*project][]*job{}
	for _, p := range c.order {
		if p.whole == p {
			wholes = append(wholes, p)
		}
		if p.whole.isCut {
			jobsOf[p.whole] = append(jobsOf[p.whole], p.jobs...)
		}
	}
	if len(jobsOf) == 0 {
		return
	}
	for _, members := range c.merged(wholes) {
		if len(members) < 2 || !slices.ContainsFunc(members, func(p *project) bool { return p.isCut }) {
			continue
		}
		var jobs []*job
		for _, p := range members {
			if jobs = append(jobs, jobsOf[p]...); !p.isCut {
				jobs = append(jobs, p.jobs...)
			}
		}
		if len(jobs) == 0 {
			continue
		}
		root := c.root(members[0])
		_, actuals := c.choose(root, c.accountsOf(root, jobs), jobs)
		for _, job := range jobs {
			job.outvoted = !actuals.has(job)
		}
	}
}
