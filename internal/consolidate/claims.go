package consolidate

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// nothing is the hours below which a remainder is none.
const nothing = 0.005

// claim is hours that a closed offer took from a tracker's job. They count as the tracker has them now,
// and as the offer recorded them only while the tracker's project is not in the history.
type claim struct {
	source.Claim
	found float64 // how many of them the tracker still has
}

// sortClaims settles the offers that are one project with their tracker's, and keeps the others' claims for later.
func (c *counter) sortClaims() {
	if len(c.Decisions.Claims) == 0 {
		return
	}
	tracked := map[history.ProjectID]bool{} // roots with hours from another source than an offer
	for _, p := range c.order {
		if p.source.Kind != source.Offers &&
			slices.ContainsFunc(p.jobs, func(j *job) bool { return j.actual().Known }) {
			tracked[c.root(p)] = true
		}
	}
	for _, stored := range c.Decisions.Claims {
		by, from := c.projects[stored.By], c.projects[stored.Project]
		switch {
		case by == nil || from == nil:
		case c.root(by) == c.root(from), tracked[c.root(by)]: // the work may since have got a project of its own
			by.leaveToTracker(stored)
		default:
			taken := &claim{Claim: stored}
			by.claims = append(by.claims, taken)
			put(&c.claimsOn, stored.Job, append(c.claimsOn[stored.Job], taken))
		}
	}
}

func put[K comparable, V any](into *map[K]V, key K, value V) {
	if *into == nil {
		*into = map[K]V{}
	}
	(*into)[key] = value
}

// leaveToTracker keeps of an offer's actual hours only those that were typed.
func (p *project) leaveToTracker(taken source.Claim) {
	for _, job := range p.jobs {
		job.typed, job.stated = job.typed.Or(job.stated), history.Hours{}
		if job.id == taken.Into {
			job.typed.Value -= taken.Hours
			job.typed.Known, job.alsoBooked = job.typed.Value > nothing, true
		}
	}
}

// withTyped adds the hours that were typed into a job of a closed offer to those of its tracker.
// Typed in the place of any booking, they may be booked later, and then count once.
func withTyped(actual history.Hours, set []*job) history.Hours {
	for _, job := range set {
		switch {
		case !job.typed.Known:
		case job.alsoBooked:
			actual = actual.Plus(job.typed)
		default:
			actual = history.HoursOf(max(actual.Value, job.typed.Value))
		}
	}
	return actual
}

// dropUnfound takes out of an offer the claimed hours that its tracker no longer has.
func (p *project) dropUnfound() {
	for _, taken := range p.claims {
		if i := slices.IndexFunc(p.jobs, func(j *job) bool { return j.id == taken.Into }); i >= 0 {
			p.jobs[i].stated.Value = max(0, p.jobs[i].stated.Value-(taken.Hours-taken.found))
		}
	}
}

// subtractClaims takes out the hours that count under closed offers. Where those were claimed from a source
// that no longer gives the project's hours, they are among the other jobs' and are taken from these in turn.
func (t *tally) subtractClaims(dropped []*job) {
	if len(t.claimsOn) == 0 {
		return
	}
	claimsOf := func(jobs []*job) (claims []*claim) {
		for _, job := range jobs {
			claims = append(claims, t.claimsOn[job.id]...)
			for _, id := range job.absorbed {
				claims = append(claims, t.claimsOn[id]...)
			}
		}
		return claims
	}
	touched := false
	take := func(job *history.Job, claims []*claim) {
		for _, taken := range claims {
			if hours := min(taken.Hours-taken.found, job.Actual.Value); hours > 0 {
				job.Actual.Value -= hours
				taken.found += hours
				job.Estimated, job.Caveat, touched = history.Hours{}, history.Remainder, true
			}
		}
	}
	jobs, elsewhere := t.Project.Jobs, claimsOf(dropped)
	for i := range jobs {
		if claims := claimsOf(t.origins[i]); jobs[i].Actual.Known {
			take(&jobs[i], claims)
		} else {
			elsewhere = append(elsewhere, claims...)
		}
	}
	for i := range jobs {
		take(&jobs[i], elsewhere)
	}
	t.Project.Jobs = slices.DeleteFunc(jobs, func(j history.Job) bool {
		return j.Caveat == history.Remainder && j.Actual.Value < nothing
	})
	if _, actual := t.Totals(); touched && actual.Value < nothing {
		t.Project.Jobs = nil // estimates alone would pass for another project
	}
}
