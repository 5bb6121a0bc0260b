package analysis

import (
	"context"

	"precedent/internal/table"
	"precedent/internal/table/plan"
)

// A plan: the changes that went with lower effort in projects like one, by the W algorithm.
type (
	// PlanSettings say how a plan is searched for. The zero value is the default.
	PlanSettings = plan.Settings
	// PlanResult is the changes found, and how they did on held-out rows.
	PlanResult = plan.Result
	// PlanReview is a PlanResult with the lead's decisions on it.
	PlanReview = plan.Review
	// Change sets one attribute to a value.
	Change = plan.Change
	// Step is a change with the evidence for it.
	Step = plan.Step
	// DecidedStep is a Step with the lead's verdict.
	DecidedStep = plan.DecidedStep
	// StepFinding says how well a step held up.
	StepFinding = plan.Finding
	// Decision is a lead's verdict on a change.
	Decision = plan.Decision
	// Verdict is what the lead made of a change.
	Verdict = plan.Verdict
	// Effect is what changes did to held-out rows.
	Effect = plan.Effect
	// Shift is a figure before and after changes.
	Shift = plan.Shift
)

// The findings on a step.
const (
	HoldsUp      = plan.HoldsUp
	MarksSmaller = plan.MarksSmaller
	Unsteady     = plan.Unsteady
	NotConfirmed = plan.NotConfirmed
)

// The verdicts.
const (
	Undecided = plan.Undecided
	Accepted  = plan.Accepted
	Modified  = plan.Modified
	Ignored   = plan.Ignored
)

const (
	// MinPlanRows is the fewest past projects that a plan is made from.
	MinPlanRows = plan.MinRows
	// DefaultTrials is how many random splits a plan is tried on.
	DefaultTrials = plan.DefaultTrials
)

// Plan finds the changes that went with lower effort in past projects like the one described.
func Plan(ctx context.Context, past *table.Table, project Query, settings PlanSettings) (*PlanResult, error) {
	return plan.Run(ctx, past, project, settings)
}

// CheckQuery refuses a description that does not fit a table.
func CheckQuery(past *table.Table, project Query) error { return plan.Check(past, project) }
