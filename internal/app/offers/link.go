package offers

import (
	"context"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/store"
	"precedent/internal/words"
)

// Candidate is a project of the history that an offer may be linked to.
type Candidate struct {
	*history.Project
	PartOf source.Whole // the tracker's project, if this is only one of its epics, versions or periods
}

// Candidates says of some projects whether they are parts of larger ones.
func (s *Offers) Candidates(ctx context.Context, projects []*history.Project) ([]Candidate, error) {
	ids := make([]history.ProjectID, len(projects))
	for i, project := range projects {
		ids[i] = project.ID
	}
	wholes, err := s.store.Wholes(ctx, ids)
	candidates := make([]Candidate, len(projects))
	for i, project := range projects {
		candidates[i] = Candidate{Project: project, PartOf: wholes[project.ID]}
	}
	return candidates, err
}

// candidate returns a project that an offer may take its hours from.
func (s *Offers) candidate(ctx context.Context, id history.ProjectID) (Candidate, error) {
	records, err := s.snapshots.FreshRecords(ctx)
	if err != nil {
		return Candidate{}, err
	}
	project := records.Project(id)
	if project == nil {
		return Candidate{}, fault.New(fault.Conflict, "That project is no longer in the history.")
	}
	origin, err := s.store.Origin(ctx, project.ID, nil)
	if err != nil {
		return Candidate{}, err
	}
	if slices.ContainsFunc(origin.Reports, func(r store.NamedReport) bool { return r.Kind == source.Offers }) {
		return Candidate{}, fault.New(fault.Invalid, "%s is a closed offer, and its hours are its own.",
			words.Quoted(project.Name()))
	}
	candidates, err := s.Candidates(ctx, []*history.Project{project})
	return candidates[0], err
}

// Link makes a project of the history the source of a won offer's hours or, with all, the tracker's project that it
// is a part of.
func (s *Offers) Link(ctx context.Context, id offer.ID, to history.ProjectID, all bool) (*offer.Offer, error) {
	chosen, err := s.candidate(ctx, to)
	if err != nil {
		return nil, err
	}
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	return s.relink(ctx, id, history.OfferLinked, func(o *offer.Offer) (offer.Change, error) {
		switch link := o.Outcome.Link; {
		case all && chosen.PartOf.ID != 0:
			o.LinkTo(chosen.PartOf.ID, chosen.PartOf.Name, true)
		case learned.Aliases.Project(link.Project) == chosen.ID:
			o.LinkTo(link.Project, chosen.Name(), link.Whole)
		default:
			o.LinkTo(chosen.ID, chosen.Name(), seemsWhole(learned, o, chosen.Project))
		}
		summary := "Linked the offer to " + words.Quoted(o.Outcome.Link.Name)
		return offer.Change{Action: offer.ActionLink, Summary: summary}, nil
	})
}

// seemsWhole reports whether a project seems to hold no other work. A retainer is older than the offers that it
// serves, and not called like them.
func seemsWhole(learned *snapshot.Snapshot, o *offer.Offer, project *history.Project) bool {
	const headStart = 90 // days by which work may begin before its offer is written
	titleWords := learned.Analyzer.Terms(o.Title)
	return project.Date >= o.Date-headStart ||
		slices.ContainsFunc(learned.Analyzer.Terms(project.Name()), func(term string) bool {
			return slices.Contains(titleWords, term)
		})
}

// relink changes a won offer's link, and with it which of the tracker's projects is kept in one piece.
func (s *Offers) relink(
	ctx context.Context, id offer.ID, action history.Action, mutate Mutation,
) (*offer.Offer, error) {
	return s.moveInHistory(ctx, id, action, s.running(ctx, mutate),
		func(stored reconcile.History, o *offer.Offer) (*reconcile.Outcome, error) {
			return reconcile.FollowLink(ctx, stored, o)
		})
}

// Unlink removes an offer's link, with the hours that came from it.
func (s *Offers) Unlink(ctx context.Context, id offer.ID) (*offer.Offer, error) {
	return s.relink(ctx, id, history.OfferUnlinked, func(o *offer.Offer) (offer.Change, error) {
		name := o.Outcome.Link.Name
		if name == "" {
			return offer.Change{}, nil
		}
		o.Unlink()
		return offer.Change{
			Action: offer.ActionUnlink, Summary: "Removed the link to " + words.Quoted(name) + " and its hours",
		}, nil
	})
}

// RefuseLikes says whether an offer without a link is other work than the projects that are named like it.
func (s *Offers) RefuseLikes(ctx context.Context, id offer.ID, refused bool) (*offer.Offer, error) {
	return s.record(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if o.Outcome.Link.Refused == refused {
			return offer.Change{}, nil
		}
		o.Outcome.Link.Refused = refused
		summary := words.If(refused, "Said that no project of the history is this work",
			"Let a project of this name count as this work")
		return offer.Change{Action: offer.ActionUnlink, Summary: summary}, nil
	}, s.store.SaveOffer)
}
