package running

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"precedent/internal/history"
	"precedent/internal/store"
)

// dormantDays is how long before the history's newest day an imported project must have been worked on last,
// for it to count as abandoned. Trackers are full of projects that one forgotten ticket keeps open.
const dormantDays = 180

// Query narrows the list of running projects. Its zero value asks for all that are alive.
type Query struct {
	Lead    string // only this person's
	First   string // this person's come before the others
	AtRisk  bool   // only those over or heading over their budget
	Dormant bool   // also imported projects that nobody has worked on for half a year
}

// List returns the running projects, the one that is forecast furthest over its budget first: the won offers, and
// the imported projects with open jobs that are not all one offer's work. The forecasts are worked out once for
// each state of the history and of the won offers.
func (s *Running) List(ctx context.Context, query Query) ([]*Project, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	f, err := s.firm(ctx, records)
	if err != nil {
		return nil, err
	}
	won, err := s.store.WonOffers(ctx)
	if err != nil {
		return nil, err
	}
	all, err := s.lists.Get(ctx, fmt.Sprint(f.Version, won), func() ([]*Project, error) { return s.all(ctx, f, won) })
	var own, listed []*Project
	lead, first, fold := history.Fold(query.Lead), history.Fold(query.First), history.Memo(history.Fold)
	for _, p := range all {
		switch {
		case query.AtRisk && p.Standing() < HeadingOver:
		case !query.Dormant && p.Offer == 0 && !p.Active.IsZero() && p.Active < f.newest-dormantDays:
		case lead != "" && fold(p.Lead) != lead:
		case first != "" && fold(p.Lead) == first:
			own = append(own, p)
		default:
			listed = append(listed, p)
		}
	}
	listed = append(own, listed...)
	if query.AtRisk {
		listed = withoutTwins(listed)
	}
	return listed, err
}

func (s *Running) all(ctx context.Context, f *firm, won []store.WonOffer) ([]*Project, error) {
	all := make([]*Project, 0, len(won)+len(f.imported))
	offered := map[history.ProjectID]bool{}
	for _, state := range won {
		p, err := f.won.Get(ctx, fmt.Sprint(state), func() (*Project, error) {
			o, err := s.offers.Get(ctx, state.ID)
			if err != nil {
				return nil, err
			}
			p := f.ofOffer(o)
			p.twins, err = s.twinsOf(ctx, f, o, p)
			return p, err
		})
		if err != nil {
			return nil, err
		}
		all, offered[p.ID] = append(all, p), offered[p.ID] || p.whole
	}
	for _, p := range f.imported {
		if !offered[p.ID] {
			all = append(all, p)
		}
	}
	slices.SortStableFunc(all, func(a, b *Project) int { return cmp.Compare(b.Overrun(), a.Overrun()) })
	return all, nil
}
