package reconcile

import (
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/source"
)

// decide makes a change to the firm's decisions, and counts the projects again that it bears on.
func decide(ctx context.Context, stored History, change func(*planner) error) (*Outcome, error) {
	p, err := newPlanner(ctx, stored)
	if err == nil {
		err = change(p)
	}
	if err != nil {
		return nil, err
	}
	return p.conclude()
}

// Merge lets a project count as part of another. Different sources report the same work, unless they are to add up.
func Merge(ctx context.Context, stored History, id, into history.ProjectID, addUp bool) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		if p.decisions.Merges.Root(id) == p.decisions.Merges.Root(into) {
			return fault.New(fault.Invalid, "These count as one project already.")
		}
		p.merge(id, into, source.Chosen)
		if addUp {
			put(&p.decisions.HoursFrom, id, source.AllSources)
		}
		return nil
	})
}

// Separate takes back the merge of one project. Those that were merged into it stay with it.
func Separate(ctx context.Context, stored History, id history.ProjectID) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		if _, merged := p.decisions.Merges[id]; !merged {
			return fault.New(fault.Conflict, "This project is no longer merged with another.")
		}
		if p.decisions.Merges[id].Cause == source.ClosedOffer {
			return fault.New(fault.Conflict, "This project is a closed offer's work. Reopen the offer to change that.")
		}
		delete(p.decisions.Merges, id)
		delete(p.decisions.HoursFrom, id)
		p.changed = append(p.changed, id)
		return nil
	})
}

// TakeHoursFrom chooses the source of a project's actual hours, or source.AllSources.
// With none, the fullest gives them.
func TakeHoursFrom(ctx context.Context, stored History, id history.ProjectID, from *source.ID) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		root := p.decisions.Merges.Root(id)
		for chosen := range p.decisions.HoursFrom {
			if p.decisions.Merges.Root(chosen) == root {
				delete(p.decisions.HoursFrom, chosen)
			}
		}
		if from != nil {
			put(&p.decisions.HoursFrom, root, *from)
		}
		p.changed = append(p.changed, root)
		return nil
	})
}

// Pair stores pairs of jobs, in the place of any that the same jobs had.
func Pair(ctx context.Context, stored History, pairs []source.Pair) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		for _, pair := range pairs {
			p.unpair(pair.Job)
			p.decisions.Pairs = append(p.decisions.Pairs, pair)
		}
		p.followPairs(pairs)
		return nil
	})
}

// Unpair forgets the pair of a job.
func Unpair(ctx context.Context, stored History, job history.JobID) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		p.followPairs(p.unpair(job))
		return nil
	})
}

func (p *planner) unpair(job history.JobID) (removed []source.Pair) {
	p.decisions.Pairs = slices.DeleteFunc(p.decisions.Pairs, func(pair source.Pair) bool {
		if pair.Job == job {
			removed = append(removed, pair)
		}
		return pair.Job == job
	})
	return removed
}

// followPairs marks the pairs' projects, and the others with several sources that have one of their titles.
func (p *planner) followPairs(pairs []source.Pair) {
	titles := map[string]bool{}
	for _, pair := range pairs {
		titles[p.fold(pair.Title)], p.changed = true, append(p.changed, pair.Project)
	}
	for _, id := range p.withTitles(titles) {
		if p.isMerged(id) {
			p.changed = append(p.changed, id)
		}
	}
}

func (p *planner) withTitles(folded map[string]bool) []history.ProjectID {
	return p.note(p.WithTitle(p.ctx, func(title string) bool { return folded[p.fold(title)] }))
}

// FollowJobs counts the projects again that have one of these titles, after they were merged or separated.
func FollowJobs(ctx context.Context, stored History, titles []string) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		folded := map[string]bool{}
		for _, title := range titles {
			folded[p.fold(title)] = true
		}
		p.changed = p.withTitles(folded)
		return nil
	})
}

// FollowCustomers joins the namesakes among some customers' projects after these customers were merged,
// and parts those that an earlier merge joined after they were separated.
func FollowCustomers(ctx context.Context, stored History, customers []string) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		var search source.Search
		for _, customer := range customers {
			search.Customers = append(search.Customers, history.CustomerKey(customer))
		}
		var ids []history.ProjectID
		for _, row := range p.directory.search(search) {
			if !row.Undone {
				ids = append(ids, row.Project)
			}
		}
		ids = distinct(ids)
		for _, id := range ids {
			merge := p.decisions.Merges[id]
			if merge.Cause == source.SameCustomer && !p.mayBeOneCustomer(p.customerOf(id), p.customerOf(merge.Into)) {
				delete(p.decisions.Merges, id)
				p.changed = append(p.changed, id)
			}
		}
		for _, id := range slices.Backward(ids) {
			p.joinUnderCustomer(id)
		}
		return nil
	})
}

func (p *planner) customerOf(id history.ProjectID) string {
	for _, b := range p.load([]history.ProjectID{id}) {
		h, _ := b.heading()
		return h.Customer
	}
	return ""
}

// joinUnderCustomer merges a project with a namesake that only the spelling of its customer had kept apart.
func (p *planner) joinUnderCustomer(id history.ProjectID) {
	customer := p.directory.customers[id]
	var own *profile
	for _, row := range p.directory.byCustomer[p.customerKey(customer)] {
		if p.fold(row.Customer) == p.fold(customer) ||
			p.decisions.Merges.Root(row.Project) == p.decisions.Merges.Root(id) {
			continue
		}
		if !slices.ContainsFunc(p.directory.namesOf(&row.Heading),
			func(name string) bool { return p.directory.calls(id, name) }) {
			continue
		}
		books := p.load([]history.ProjectID{id, row.Project})
		if len(books) < 2 {
			return
		}
		if own == nil {
			own = p.profileOf(books[0])
		}
		other := p.profileOf(books[1])
		sameKeys := own.source.ID != other.source.ID || agree(p.fold(own.Code), p.fold(other.Code))
		if sameKeys && min(p.sameWork(own, other), p.despiteClaims(own, other)) == certain {
			p.merge(id, other.id, source.SameCustomer)
			return
		}
	}
}
