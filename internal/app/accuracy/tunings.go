package accuracy

import (
	"context"
	"encoding/json"
	"time"

	"precedent/internal/recommend/tuning"
	"precedent/internal/store"
)

// Tuning is one attempt to learn the similarity weights.
type Tuning struct {
	Ran time.Time
	tuning.Result
}

// tunings returns every attempt, the newest first.
func (s *Accuracy) tunings(ctx context.Context) ([]Tuning, error) {
	stored, err := s.store.Tunings(ctx)
	if err != nil {
		return nil, err
	}
	attempts := make([]Tuning, len(stored))
	for i, attempt := range stored {
		attempts[i].Ran = attempt.Ran
		if err := json.Unmarshal(attempt.Result, &attempts[i].Result); err != nil {
			return nil, err
		}
	}
	return attempts, nil
}

func (s *Accuracy) addTuning(ctx context.Context, result *tuning.Result) error {
	text, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return s.store.AddTuning(ctx, store.Tuning{Ran: s.now(), Result: text})
}
