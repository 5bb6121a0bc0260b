// Package advice asks the firm's history about drafts, and puts the answer into its published form.
package advice

import (
	"context"
	"slices"

	"precedent/internal/app/accounts"
	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/recommend"
	"precedent/internal/reconcile"
	"precedent/internal/search"
)

// Adviser advises from the firm's history, and never proposes as reviewers the people who have left.
type Adviser struct {
	snapshots *snapshot.Snapshots
	accounts  *accounts.Accounts
}

// New returns the firm's adviser.
func New(snapshots *snapshot.Snapshots, people *accounts.Accounts) *Adviser {
	return &Adviser{snapshots: snapshots, accounts: people}
}

// Advise is the one way in which an offer's pages ask for advice, so that they all share one answer.
// The answer must not be changed.
func (a *Adviser) Advise(
	ctx context.Context, learned *snapshot.Snapshot, draft *recommend.Draft,
) (*recommend.Advice, error) {
	left, err := a.accounts.Deactivated(ctx)
	if err != nil {
		return nil, err
	}
	return learned.AdviseCached(ctx, withoutReviewers(draft, left))
}

func withoutReviewers(draft *recommend.Draft, names []string) *recommend.Draft {
	asked := *draft
	asked.NotReviewers = slices.Concat(draft.NotReviewers, names)
	return &asked
}

// Model gives advice on any number of drafts from one history.
type Model interface {
	Advise(draft *recommend.Draft) *recommend.Advice
}

// ModelFromFile learns from a file of history under the default rules, and stores nothing.
func ModelFromFile(ctx context.Context, path string, method recommend.Method) (*recommend.Model, error) {
	projects, err := reconcile.ReadFile(ctx, path)
	if err != nil {
		return nil, err
	}
	evidence := curation.Filter(projects, curation.Rules{}).Evidence
	return recommend.Fit(ctx, evidence, search.NewAnalyzer(evidence, nil), recommend.Settings{Method: method})
}

// Model learns from the firm's stored history by a method. Without one, it is the firm's own.
func (a *Adviser) Model(ctx context.Context, method recommend.Method) (Model, error) {
	learned, err := a.snapshots.LearnBy(ctx, method)
	if err != nil {
		return nil, err
	}
	left, err := a.accounts.Deactivated(ctx)
	if err != nil {
		return nil, err
	}
	return &firmModel{snapshot: learned, left: left}, nil
}

type firmModel struct {
	snapshot *snapshot.Snapshot
	left     []string
}

func (m *firmModel) Advise(draft *recommend.Draft) *recommend.Advice {
	return m.snapshot.Advise(withoutReviewers(draft, m.left))
}
