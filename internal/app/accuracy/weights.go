package accuracy

import (
	"context"
	"slices"

	"precedent/internal/app/advice"
	"precedent/internal/app/snapshot"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/parallel"
	"precedent/internal/recommend"
	"precedent/internal/recommend/tuning"
	"precedent/internal/similar"
)

// FewestCases is how many rated projects and judging offers it takes to learn the weights.
const FewestCases = tuning.FewestCases

// LearnWeights learns the similarity weights from ratings and offers, and puts them in use if they win.
func (s *Accuracy) LearnWeights(ctx context.Context, progress func(done, total int)) error {
	settings, err := s.estimateSettings(ctx)
	if err != nil {
		return err
	}
	cases, err := s.judgedCases(ctx, settings.Weights)
	if err != nil {
		return err
	}
	result, err := parallel.Abandonable(ctx, func() (*tuning.Result, error) {
		return tuning.Learn(ctx, cases, settings.Weights, progress)
	})
	if err != nil {
		return err
	}
	// From here on it is too late to cancel: half of the change would be stored.
	ctx = context.WithoutCancel(ctx)
	return s.changeSettings(ctx, func(settings *recommend.Settings) error {
		if settings.Weights != result.Old {
			return fault.New(fault.Conflict, "Someone changed the weights meanwhile. Please learn them again.")
		}
		if result.Wins {
			settings.Weights = result.New
		}
		return s.addTuning(ctx, result)
	})
}

// judgedCases returns the newest cases, up to the limit. Ratings come first, since they say more.
func (s *Accuracy) judgedCases(ctx context.Context, current similar.Weights) ([]tuning.Case, error) {
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	rated, err := s.ratedProjects(ctx)
	if err != nil {
		return nil, err
	}
	stats, err := s.decisionStats(ctx)
	if err != nil {
		return nil, err
	}
	var cases []tuning.Case
	add := func(c tuning.Case) (more bool) {
		if c.Usable() {
			cases = append(cases, c)
		}
		return len(cases) < tuning.MostCases && ctx.Err() == nil
	}
	index := learned.Model.Index()
	for _, ratings := range rated {
		if project := learned.EvidenceProject(ratings.project); project != nil {
			ratings.Query = tuning.QueryOf(project)
			if !add(tuning.Rated(index, ratings.Judgement)) {
				return cases, ctx.Err()
			}
		}
	}
	for _, o := range slices.Backward(stats.judging) {
		if !add(tuning.Observed(index, learned.Evidence, judgementOf(learned, o), current)) {
			break
		}
	}
	return cases, ctx.Err()
}

// judgementOf reads an offer as a lead's verdict on past projects.
func judgementOf(learned *snapshot.Snapshot, o *offer.Offer) tuning.Judgement {
	draft, _ := advice.DraftFromOffer(o)
	if o.StartedFrom != 0 {
		// Its jobs and size are copies, and would match whatever made the lead choose it.
		draft.Jobs, draft.Size = nil, history.Hours{}
	}
	query := learned.Model.Query(learned.Merged(draft))
	// A closed offer is in the history, and no rival to what was chosen for it.
	query.Ignored = learned.Followed(o.OwnProjects())
	return tuning.Judgement{
		Query: query, Similar: learned.Followed(o.SimilarProjects()), Unlike: learned.Followed(o.IgnoredProjects),
	}
}
