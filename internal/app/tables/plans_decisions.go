package tables

import (
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/store"
	"precedent/internal/table/analysis"
)

// decisions returns those on a subject's steps, oldest first.
func (s *Plans) decisions(ctx context.Context, subject store.PlanSubject) ([]analysis.Decision, error) {
	stored, err := s.store.PlanDecisions(ctx, subject)
	decisions := make([]analysis.Decision, len(stored))
	for i, d := range stored {
		change := analysis.Change{Attribute: d.Attribute, Value: d.Value}
		decisions[i] = analysis.Decision{Change: change, Verdict: analysis.Verdict(d.Verdict), Instead: d.Instead}
	}
	return decisions, err
}

// storedDecision returns a decision as the store keeps it. It refuses an unknown verdict.
func storedDecision(decision analysis.Decision) (store.PlanDecision, error) {
	stored := store.PlanDecision{Attribute: decision.Attribute, Value: decision.Value, Verdict: string(decision.Verdict)}
	verdicts := []analysis.Verdict{analysis.Undecided, analysis.Accepted, analysis.Modified, analysis.Ignored}
	if !slices.Contains(verdicts, decision.Verdict) {
		return stored, fault.New(fault.Invalid, "A step can be accepted, modified or ignored.")
	}
	if decision.Verdict == analysis.Modified {
		stored.Instead = decision.Instead
	}
	return stored, nil
}
