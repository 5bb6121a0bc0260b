package accuracy

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/fault"
	"precedent/internal/recommend"
	"precedent/internal/similar"
)

// Estimating is how the firm's estimates are made, and what the weights can be learned from.
type Estimating struct {
	Method  recommend.Method
	Weights similar.Weights // those in use
	Source  *Tuning         // the attempt that gave them; nil if they are the paper's
	Last    *Tuning         // the latest attempt; nil if there has been none

	Offers int // that started from, marked or ignored a past project
	Rated  int // projects with both a similar and an unlike one rated against them
}

// Estimating returns the firm's settings for estimates.
func (s *Accuracy) Estimating(ctx context.Context) (*Estimating, error) {
	settings, err := s.estimateSettings(ctx)
	if err != nil {
		return nil, err
	}
	attempts, err := s.tunings(ctx)
	if err != nil {
		return nil, err
	}
	stats, err := s.decisionStats(ctx)
	if err != nil {
		return nil, err
	}
	rated, err := s.ratedProjects(ctx)
	if err != nil {
		return nil, err
	}
	estimating := &Estimating{
		Method: settings.Method, Weights: settings.Weights, Offers: len(stats.judging), Rated: countUsable(rated),
	}
	if len(attempts) > 0 {
		estimating.Last = &attempts[0]
	}
	if i := slices.IndexFunc(attempts, func(a Tuning) bool { return a.Wins && a.New == settings.Weights }); i >= 0 {
		estimating.Source = &attempts[i]
	}
	return estimating, nil
}

// estimateSettings returns the stored settings with their defaults spelled out.
func (s *Accuracy) estimateSettings(ctx context.Context) (recommend.Settings, error) {
	settings, err := snapshot.EstimateSettings.Load(ctx, s.store)
	return recommend.Settings{
		Method: cmp.Or(settings.Method, recommend.Forest), Weights: cmp.Or(settings.Weights, similar.PaperWeights()),
	}, err
}

// changeSettings returns once advice follows the change.
func (s *Accuracy) changeSettings(ctx context.Context, change func(*recommend.Settings) error) error {
	s.settings.Lock()
	defer s.settings.Unlock()
	before, err := s.estimateSettings(ctx)
	if err != nil {
		return err
	}
	after := before
	if err := change(&after); err != nil || after == before {
		return err
	}
	if err := snapshot.EstimateSettings.Save(ctx, s.store, after); err != nil {
		return err
	}
	return s.snapshots.Refresh(ctx)
}

// SetMethod chooses how hours are proposed.
func (s *Accuracy) SetMethod(ctx context.Context, method recommend.Method) error {
	if method != recommend.Forest && method != recommend.SVR {
		return fault.New(fault.Invalid, "Choose one of the two methods.")
	}
	return s.changeSettings(ctx, func(settings *recommend.Settings) error {
		settings.Method = method
		return nil
	})
}

// WeightChoice names weights that the firm can return to.
type WeightChoice string

// The choices.
const (
	PaperWeights    WeightChoice = "paper"
	PreviousWeights WeightChoice = "previous" // those that the weights in use replaced
	LearnedWeights  WeightChoice = "learned"  // those of the latest attempt, if they won
)

// UseWeights puts other weights in use.
func (s *Accuracy) UseWeights(ctx context.Context, choice WeightChoice) error {
	return s.changeSettings(ctx, func(settings *recommend.Settings) error {
		now, err := s.Estimating(ctx)
		switch {
		case err != nil:
			return err
		case choice == PaperWeights:
			settings.Weights = similar.PaperWeights()
		case choice == PreviousWeights && now.Source != nil:
			settings.Weights = now.Source.Old
		case choice == LearnedWeights && now.Last != nil && now.Last.Wins:
			settings.Weights = now.Last.New
		default:
			return fault.New(fault.Conflict, "There are no such weights to use.")
		}
		return nil
	})
}
