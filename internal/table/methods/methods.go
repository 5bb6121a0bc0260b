// Package methods lists the ways to estimate that users can choose from.
package methods

import (
	"cmp"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/angel"
	"precedent/internal/table/blend"
	"precedent/internal/table/borges"
	"precedent/internal/table/mswr"
	"precedent/internal/table/sizeline"
	"precedent/internal/table/tabu"
	"precedent/internal/table/teak"
)

// Default is the name of the method that is used unless another is chosen.
const Default = "blend"

// The limits on settings.
const (
	MaxK          = 100
	MaxMoves      = 10_000
	MaxIterations = 100_000
)

// Settings are those of the methods that have any. The zero value is the default.
type Settings struct {
	// K, Combine, AllColumns and Unscaled set up ANGEL. K also applies to plain analogy.
	K          int
	Combine    angel.Combine
	AllColumns bool
	Unscaled   bool
	// Objective, Moves, Iterations and Seed set up Tabu Search.
	Objective         tabu.Objective
	Moves, Iterations int
	Seed              uint64
}

// Choice is a method with the words that present it.
type Choice struct {
	Name, Title string
	// Summary says in a lead's words how it estimates.
	Summary string
	// ByAnalogy is whether it relies on alike projects having taken alike effort.
	ByAnalogy bool
	Method    table.Method
}

// All returns every method, the default first.
func All(s Settings) []Choice {
	return []Choice{
		{
			Default, "Precedent's blend",
			"Mixes a formula with decision trees, in the proportions that work best on this table.", false,
			blend.Method{},
		},
		{"size", "Size alone", "Draws a line through effort and size, and ignores all else.", false, sizeline.Method{}},
		{
			"mswr", "Stepwise regression", "Finds the few columns that matter and fits one formula to them.", false,
			mswr.Method{},
		},
		{
			"tabu", "Tabu Search", "Searches for the equation that fits the past projects best.", false,
			tabu.Method{Objective: s.Objective, Moves: s.Moves, Iterations: s.Iterations, Seed: s.Seed},
		},
		{
			"angel", "Tuned analogy (ANGEL)", "Takes the nearest projects by the columns that predict best.", true,
			angel.Method{K: s.K, Combine: s.Combine, Select: !s.AllColumns, Adjust: !s.Unscaled},
		},
		{
			"borges", "Prepared analogy (Borges)",
			"Takes the nearest projects by the columns that the check finds to matter.", true, borges.Method{},
		},
		{
			"teak", "Clustered analogy (TEAK)", "Takes the nearest group of projects whose efforts agree.", true,
			teak.Method{},
		},
		{
			"analogy", "Plain analogy", "Averages the nearest projects by all columns.", true,
			angel.Method{K: cmp.Or(s.K, 3), Combine: s.Combine},
		},
	}
}

// Names returns the name of every method.
func Names() []string {
	var names []string
	for _, choice := range All(Settings{}) {
		names = append(names, choice.Name)
	}
	return names
}

// NameList returns those names for a message.
func NameList() string { return strings.Join(Names(), ", ") }

// Pick returns the named methods once each, in the order of All, or every method if none is named.
func Pick(s Settings, names ...string) ([]Choice, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return nil, fault.New(fault.Invalid, "There is no method %q. The methods are %s.", name, NameList())
		}
	}
	return slices.DeleteFunc(All(s), func(c Choice) bool {
		return len(names) > 0 && !slices.Contains(names, c.Name)
	}), nil
}

func (s Settings) validate() error {
	switch {
	case s.K < 0 || s.K > MaxK:
		return fault.New(fault.Invalid, "The number of analogies must be from 1 to %d, or 0 for the best.", MaxK)
	case s.Combine != "" && !slices.Contains(angel.Combines, s.Combine):
		return fault.New(fault.Invalid, "Analogies are combined by one of %v, not %q.", angel.Combines, s.Combine)
	case s.Moves < 0 || s.Moves > MaxMoves || s.Iterations < 0 || s.Iterations > MaxIterations:
		return fault.New(fault.Invalid, "Tabu Search takes up to %d moves and %d iterations.", MaxMoves, MaxIterations)
	case s.Objective != "":
		_, err := tabu.ParseObjective(string(s.Objective))
		return err
	}
	return nil
}
