package advice

import (
	"context"
	"slices"

	"precedent/internal/history"
	"precedent/internal/parallel"
)

// recommendBatch is how many offers are advised on, side by side, before their results are handed over.
const recommendBatch = 64

// RecommendAll advises on offers that are independent of each other, and emits the results in their order.
// It advises on each batch while the one before is emitted.
func RecommendAll(ctx context.Context, model Model, offers []history.Project, emit func(*Recommendation) error) error {
	var ready []Recommendation
	emitReady := func(context.Context) error {
		for i := range ready {
			if err := emit(&ready[i]); err != nil {
				return err
			}
		}
		return nil
	}
	for batch := range slices.Chunk(offers, recommendBatch) {
		results := make([]Recommendation, len(batch))
		err := parallel.All(ctx, emitReady, func(ctx context.Context) error {
			return parallel.Each(ctx, len(batch), func(_ context.Context, i int) error {
				draft := draftFromProject(&batch[i])
				results[i] = NewRecommendation(batch[i].Key, draft, model.Advise(draft))
				return nil
			})
		})
		if err != nil {
			return err
		}
		ready = results
	}
	return emitReady(ctx)
}
