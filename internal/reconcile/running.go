package reconcile

import (
	"context"
	"slices"

	"precedent/internal/consolidate"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/source"
)

// FollowLink keeps the project that an offer is linked to in one piece if it is all that offer's work,
// and lets the one that it was linked to before be cut again.
func FollowLink(ctx context.Context, stored History, o *offer.Offer) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		p.decisions.Whole = slices.DeleteFunc(p.decisions.Whole, func(kept source.KeptWhole) bool {
			if kept.Offer == int64(o.ID) {
				p.changed = append(p.changed, kept.Project)
			}
			return kept.Offer == int64(o.ID)
		})
		if link := &o.Outcome.Link; link.Whole {
			p.decisions.Whole = append(p.decisions.Whole, source.KeptWhole{Project: link.Project, Offer: int64(o.ID)})
			p.changed = append(p.changed, link.Project)
		}
		return nil
	})
}

// Details counts a project from its rows, and returns what the history does not keep of its jobs.
func Details(
	ctx context.Context, stored History, id history.ProjectID,
) (map[history.JobID]consolidate.Detail, error) {
	outcome, err := decide(ctx, stored, func(p *planner) error {
		p.detailed, p.changed = true, []history.ProjectID{id}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range outcome.Projects {
		if outcome.Projects[i].ID == id {
			return outcome.Projects[i].Details, nil
		}
	}
	return nil, nil
}
