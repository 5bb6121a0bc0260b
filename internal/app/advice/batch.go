package advice

import (
	"context"
	"slices"

	"precedent/internal/history"
	"precedent/internal/parallel"
)

// recommendBatch is how many offers are advised on, side by side, before their results are handed over.
const recommendBatch = 256

// RecommendAll advises on offers that are independent of each other, and emits the results in their order.
func RecommendAll(ctx context.Context, model Model, offers []history.Project, emit func(*Recommendation) error) error {
	for batch := range slices.Chunk(offers, recommendBatch) {
		results := make([]Recommendation, len(batch))
		err := parallel.Each(ctx, len(batch), func(_ context.Context, i int) error {
			draft := draftFromProject(&batch[i])
			results[i] = NewRecommendation(batch[i].Key, draft, model.Advise(draft))
			return nil
		})
		if err != nil {
			return err
		}
		for i := range results {
			if err := emit(&results[i]); err != nil {
				return err
			}
		}
	}
	return nil
}
