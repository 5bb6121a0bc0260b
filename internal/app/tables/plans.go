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
	// Shelved are the steps that were taken and are not in the plan now, with or without advice.
	Shelved []analysis.ShelvedStep

	subject store.PlanSubject
}

func (s *Plans) plan(
	ctx context.Context, planned *Planned, past *table.Table, q analysis.Query, settings analysis.PlanSettings,
) error {
	if len(past.Rows) >= analysis.MinPlanRows && !q.CanChange() {
		return s.review(ctx, planned, nil)
	}
	result, err := analysis.Plan(ctx, past, q, settings)
	if fault.KindOf(err) == fault.Invalid {
		planned.Obstacle = fault.Message(err)
	} else if err != nil {
		return err
	}
	return s.review(ctx, planned, result)
}

// review applies the lead's decisions to a result, which is nil if there is no advice.
func (s *Plans) review(ctx context.Context, planned *Planned, result *analysis.PlanResult) error {
	decisions, err := s.decisions(ctx, planned.subject)
	if result == nil {
		planned.Shelved = analysis.Shelve(decisions, "There is nothing to plan at the moment.")
		return err
	}
	planned.Review = new(result.Review(decisions))
	planned.Shelved = planned.Review.Shelved
	return err
}

// Decide stores the lead's verdict on a step, and brings planned up to date. Any verdict can be taken back.
func (s *Plans) Decide(ctx context.Context, planned *Planned, decision analysis.Decision) error {
	stored, err := storedDecision(decision)
	if err != nil {
		return err
	}
	if decision.Verdict != analysis.Undecided {
		if err := planned.admit(decision); err != nil {
			return err
		}
	}
	if err := s.store.SavePlanDecision(ctx, planned.subject, stored); err != nil {
		return err
	}
	if planned.Review == nil {
		return s.review(ctx, planned, nil)
	}
	return s.review(ctx, planned, planned.Review.Result)
}

// admit refuses a decision on a step that is not among the choices, or that contradicts one in the plan.
func (p *Planned) admit(decision analysis.Decision) error {
	taken, _ := decision.Taken()
	if p.Review == nil || !p.Review.Permits(decision.Change) || !p.Review.Permits(taken) {
		return fault.New(fault.Conflict,
			"That change is no longer among the choices. Reload the page to see those that are.")
	}
	if value, found := p.Review.Rival(decision); found {
		return fault.New(fault.Conflict, "Your plan already sets %s to %s. Undo that step first.", decision.Attribute, value)
	}
	return nil
}
