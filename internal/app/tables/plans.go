package tables

import (
	"context"

	"precedent/internal/cache"
	"precedent/internal/fault"
	"precedent/internal/store"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
)

// Plans says what would make a project cheaper.
type Plans struct {
	store        *store.Store
	tables       *Tables
	calibrations *cache.Cache[*analysis.Calibration]
}

// NewPlans returns the plans in a database.
func NewPlans(db *store.Store, tables *Tables) *Plans {
	return &Plans{
		store: db, tables: tables,
		calibrations: cache.New[*analysis.Calibration](cachedResults),
	}
}

// Planned is W's advice with the lead's decisions on it.
type Planned struct {
	// Review is nil if there is no advice. Obstacle then says why, unless nothing can change yet.
	Review   *analysis.PlanReview
	Obstacle string

	subject store.PlanSubject
}

func (s *Plans) plan(
	ctx context.Context, planned *Planned, past *table.Table, q analysis.Query, settings analysis.PlanSettings,
) error {
	if len(past.Rows) >= analysis.MinPlanRows && !q.CanChange() {
		return nil
	}
	result, err := analysis.Plan(ctx, past, q, settings)
	if fault.KindOf(err) == fault.Invalid {
		planned.Obstacle = fault.Message(err)
		return nil
	} else if err != nil {
		return err
	}
	return s.review(ctx, planned, result)
}

func (s *Plans) review(ctx context.Context, planned *Planned, result *analysis.PlanResult) error {
	decisions, err := s.decisions(ctx, planned.subject)
	planned.Review = new(result.Review(decisions))
	return err
}

// Decide stores the lead's verdict on a step, and brings planned up to date.
func (s *Plans) Decide(ctx context.Context, planned *Planned, decision analysis.Decision) error {
	stored, err := storedDecision(decision)
	if err != nil {
		return err
	}
	taken, _ := decision.Taken()
	if planned.Review == nil || !planned.Review.Permits(decision.Change) || !planned.Review.Permits(taken) {
		return fault.New(fault.Conflict,
			"That change is no longer among the choices. Reload the page to see those that are.")
	}
	if err := s.store.SavePlanDecision(ctx, planned.subject, stored); err != nil {
		return err
	}
	return s.review(ctx, planned, planned.Review.Result)
}
