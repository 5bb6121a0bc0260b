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
	// ShelvedStep is a step that was taken, and the reason why it is not in the plan now.
	ShelvedStep = plan.Shelved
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

// UsableQuery returns a saved description without what no longer fits its table, and notes that say so.
func UsableQuery(past *table.Table, project Query) (Query, []string) {
	return plan.Usable(past, project)
}

// Shelve returns the decisions that take a step, for when there is no plan to take them in.
func Shelve(decisions []Decision, reason string) []ShelvedStep { return plan.Shelve(decisions, reason) }
