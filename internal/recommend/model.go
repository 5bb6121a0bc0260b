package recommend

import (
	"context"

	"precedent/internal/history"
	"precedent/internal/similar"
)

// Method is a way of proposing hours.
type Method string

// The methods. The zero Method is Forest.
const (
	Forest Method = "forest"
	SVR    Method = "svr"
)

// Settings are a firm's choices. The zero Weights are the paper's.
type Settings struct {
	Method  Method          `json:"method"`
	Weights similar.Weights `json:"weights"`
}

// Model is what has been learned from a history. It never changes, and is safe for concurrent use.
type Model struct{}

// Fit learns from finished projects. The model keeps pointers into the slice.
func Fit(ctx context.Context, _ []history.Project, _ similar.Analyzer, _ Settings) (*Model, error) {
	return &Model{}, ctx.Err()
}

// Advise returns all advice for a draft. The same draft always gets the same advice.
func (m *Model) Advise(draft *Draft) *Advice {
	return &Advice{Jobs: make([]*Proposal, len(draft.Jobs))}
}

// Similar returns the projects most like a draft, best first.
func (m *Model) Similar(_ *Draft, _ int) []similar.Match { return nil }
