package app

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/recommend"
	"precedent/internal/search"
)

// Adviser gives advice on drafts.
type Adviser interface {
	Advise(draft *recommend.Draft) *recommend.Advice
}

// AdviserFromFile learns from a file of history under the default rules, and stores nothing.
func AdviserFromFile(ctx context.Context, path string, method recommend.Method) (Adviser, error) {
	projects, err := importer.ReadHistory(path)
	if err != nil {
		return nil, err
	}
	evidence := curation.Filter(projects, curation.Rules{}).Evidence
	return recommend.Fit(ctx, evidence, search.NewAnalyzer(evidence, nil), recommend.Settings{Method: method})
}

// Adviser returns what the firm's stored history teaches by a method. Without one, it is the firm's own.
func (k *Knowledge) Adviser(ctx context.Context, method recommend.Method) (Adviser, error) {
	snapshot, err := k.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	adviser := &firmAdviser{snapshot: Snapshot{Records: snapshot.Records, Settings: snapshot.Settings, Analyzer: snapshot.Analyzer, Model: snapshot.Model}}
	if adviser.left, err = k.app.Accounts.Deactivated(ctx); err != nil {
		return nil, err
	}
	if s := &adviser.snapshot; method != "" && method != cmp.Or(s.Settings.Method, recommend.Forest) {
		s.Settings.Method = method
		s.Model, err = recommend.Fit(ctx, s.Evidence, s.Analyzer, s.Settings)
	}
	return adviser, err
}

// firmAdviser never proposes as reviewers the people who have left.
type firmAdviser struct {
	snapshot Snapshot
	left     []string
}

func (a *firmAdviser) Advise(draft *recommend.Draft) *recommend.Advice {
	asked := *draft
	asked.NotReviewers = slices.Concat(draft.NotReviewers, a.left)
	return a.snapshot.Advise(&asked)
}

// DraftOf reads a project in the history format as an offer: its estimates are the lead's own hours.
func DraftOf(project *history.Project) *recommend.Draft {
	draft := &recommend.Draft{
		Title: project.Title, Customer: project.Customer, Contact: project.Contact, Lead: project.Lead,
		Date: project.Date, Attributes: project.Attributes, Size: project.Size,
		Jobs: make([]recommend.DraftJob, len(project.Jobs)),
	}
	for i, job := range project.Jobs {
		draft.Jobs[i] = recommend.DraftJob{Title: job.Title, Type: job.Type, Own: job.Estimated, Planned: job.Estimated}
	}
	return draft
}

// recommendBatch is how many offers are advised on, side by side, before their results are handed over.
const recommendBatch = 256

// RecommendAll advises on offers that are independent of each other, and emits the results in their order.
func RecommendAll(ctx context.Context, adviser Adviser, offers []history.Project, emit func(*Recommendation) error) error {
	for batch := range slices.Chunk(offers, recommendBatch) {
		results := make([]Recommendation, len(batch))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i := range batch {
			group.Go(func() error {
				draft := DraftOf(&batch[i])
				results[i] = AdviceJSON(batch[i].Key, draft, adviser.Advise(draft))
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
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
