// Package analysis is the one front to the whole-project methods: checking a table, estimating from it, comparing
// methods on it, and planning changes. Use cases, pages and commands import it, and none of the packages behind it.
package analysis

import (
	"context"

	"precedent/internal/table"
	"precedent/internal/table/angel"
	"precedent/internal/table/estimate"
	"precedent/internal/table/methods"
	"precedent/internal/table/tabu"
)

// The methods of estimating, and their settings.
type (
	// Method is a way to estimate, with the words that present it.
	Method = methods.Choice
	// MethodSettings are those of the methods that have any. The zero value is the default.
	MethodSettings = methods.Settings
	// Combine is how the efforts of the nearest projects become one.
	Combine = angel.Combine
	// Objective is the error that Tabu Search lowers.
	Objective = tabu.Objective
)

// The ways to combine efforts.
const (
	Mean            = angel.Mean
	Median          = angel.Median
	InverseDistance = angel.InverseDistance
	InverseRank     = angel.InverseRank
)

// The defaults.
const (
	DefaultMethod     = methods.Default
	DefaultObjective  = tabu.MMRE
	DefaultMoves      = tabu.DefaultMoves
	DefaultIterations = tabu.DefaultIterations
)

// Objectives lists what Tabu Search can lower.
func Objectives() []Objective { return tabu.Objectives }

// Methods returns every method, the default first.
func Methods(settings MethodSettings) []Method { return methods.All(settings) }

// MethodNames returns the name of every method.
func MethodNames() []string { return methods.Names() }

// PickMethods returns the named methods once each, or every method if none is named. It refuses bad settings.
func PickMethods(settings MethodSettings, names ...string) ([]Method, error) {
	return methods.Pick(settings, names...)
}

// What a method learns, and says.
type (
	// Estimator is a method fitted to a table.
	Estimator = estimate.Estimator
	// Estimate is one project's effort with its range and reasons.
	Estimate = estimate.Estimate
	// Driver is a column in which a project differs from the usual one, and what that does to its effort.
	Driver = estimate.Driver
)

// Shown is how many analogies and drivers are worth showing at first.
const Shown = estimate.Shown

// Fit fits a method to past projects.
func Fit(ctx context.Context, past *table.Table, method Method) (*Estimator, error) {
	return estimate.New(ctx, past, method.Method)
}
