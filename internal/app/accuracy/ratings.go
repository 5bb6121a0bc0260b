package accuracy

import (
	"context"
	"math/rand/v2"
	"slices"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/recommend/tuning"
	"precedent/internal/store"
)

// A project to rate is drawn from this many of the newest, which leads still remember.
const rememberedProjects = 200

// RatingRound is one project and others to rate against it.
type RatingRound struct {
	Project *history.Project // nil if there is nothing left to rate
	Others  []*history.Project
	Similar map[history.ProjectID]bool // the ratings given so far
	Rated   int                        // as in Estimating
}

// RatingRound returns the round of a project or, for ID 0, of one that nobody has rated yet.
func (s *Accuracy) RatingRound(ctx context.Context, id history.ProjectID) (*RatingRound, error) {
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	rated, err := s.ratedProjects(ctx)
	if err != nil {
		return nil, err
	}
	round := &RatingRound{Rated: countUsable(rated), Similar: map[history.ProjectID]bool{}}
	if id == 0 {
		round.Project = drawUnrated(learned.Evidence, rated, auth.ActorFrom(ctx).Name)
	} else if round.Project = learned.EvidenceProject(id); round.Project == nil {
		return nil, fault.New(fault.NotFound, "There is no such finished project.")
	}
	if round.Project == nil {
		return round, nil
	}
	round.Others = tuning.Candidates(learned.Model.Index(), round.Project)
	if i := slices.IndexFunc(rated, func(r ratedProject) bool { return r.project == round.Project.ID }); i >= 0 {
		for _, other := range slices.Concat(rated[i].Similar, rated[i].Unlike) {
			round.Similar[other] = slices.Contains(rated[i].Similar, other)
		}
	}
	return round, nil
}

// drawUnrated picks a recent project at random, one of the person's own if they led some.
func drawUnrated(evidence []history.Project, rated []ratedProject, person string) *history.Project {
	const fewestOwn = 5 // with fewer, asking for another would keep giving the same
	done := map[history.ProjectID]bool{}
	for _, r := range rated {
		done[r.project] = true
	}
	var open []*history.Project
	for i := range evidence {
		if !done[evidence[i].ID] {
			open = append(open, &evidence[i])
		}
	}
	if len(open) == 0 {
		return nil
	}
	slices.SortFunc(open, func(a, b *history.Project) int { return int(b.Date - a.Date) })
	open = open[:min(len(open), rememberedProjects)]
	person = history.Fold(person)
	own := slices.DeleteFunc(slices.Clone(open), func(p *history.Project) bool {
		return history.Fold(p.Lead) != person
	})
	if len(own) >= fewestOwn {
		open = own
	}
	return open[rand.IntN(len(open))]
}

// Rate stores whether other projects are similar to one.
func (s *Accuracy) Rate(ctx context.Context, id history.ProjectID, similar map[history.ProjectID]bool) error {
	if len(similar) == 0 {
		return fault.New(fault.Invalid, "Rate at least one project, or ask for another.")
	}
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return err
	}
	var ratings []store.Rating
	for other, is := range similar {
		if other == id || records.Project(id) == nil || records.Project(other) == nil {
			return fault.New(fault.Conflict,
				"One of these projects is no longer in the history. Please rate them again.")
		}
		ratings = append(ratings, store.Rating{Project: id, Other: other, Similar: is})
	}
	return s.store.SaveRatings(ctx, ratings, s.now())
}

// ratedProject is a project and the ratings of others against it, as yet without a query.
type ratedProject struct {
	project history.ProjectID
	tuning.Judgement
}

// ratedProjects returns the projects that have ratings, the last rated first.
func (s *Accuracy) ratedProjects(ctx context.Context) ([]ratedProject, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	ratings, err := s.store.Ratings(ctx)
	var rated []ratedProject
	places := map[history.ProjectID]int{}
	for _, rating := range ratings {
		rating.Project, rating.Other = records.Aliases.Project(rating.Project), records.Aliases.Project(rating.Other)
		if rating.Project == rating.Other {
			continue
		}
		if _, known := places[rating.Project]; !known {
			places[rating.Project] = len(rated)
			rated = append(rated, ratedProject{project: rating.Project})
		}
		if r := &rated[places[rating.Project]]; rating.Similar {
			r.Similar = append(r.Similar, rating.Other)
		} else {
			r.Unlike = append(r.Unlike, rating.Other)
		}
	}
	return rated, err
}

func countUsable(rated []ratedProject) (count int) {
	for _, r := range rated {
		if len(r.Similar) > 0 && len(r.Unlike) > 0 {
			count++
		}
	}
	return count
}
