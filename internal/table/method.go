package table

import (
	"context"

	"precedent/internal/fault"
)

// MinRows is the fewest past projects that any method learns from.
const MinRows = 3

// Method is a way to estimate, with its settings. It holds nothing learned.
type Method interface {
	// Fit learns from these rows alone, and gives the same model every time. It fails
	// with the error of Enough, or with the context's once that is done.
	Fit(ctx context.Context, past *Table) (Model, error)
}

// Model is what a method has learned. It is immutable, and safe for concurrent use.
type Model interface {
	// Predict returns a project's typical effort, which is finite and above zero even if
	// values are Missing or Unseen. It does not read the row's Effort.
	Predict(project Row) float64
	// Describe says in a sentence or an equation what was learned.
	Describe() string
}

// Analogist is a model that estimates from particular past projects and can name them.
type Analogist interface {
	Model
	// Analogies returns those projects, nearest first.
	Analogies(project Row) []Analogy
}

// Analogy is a past project that resembles a new one.
type Analogy struct {
	Row Row
	// Distance is 0 for a project that is the same in every column compared.
	Distance float64
	// Scaled is its effort at the new project's size, or as it was if size is not adjusted for.
	Scaled float64
}

// Enough returns an error if the table has too few rows to learn from.
func Enough(past *Table) error {
	if len(past.Rows) < MinRows {
		return fault.New(fault.Invalid,
			"An estimate needs at least %d past projects with an effort above zero; the table has %d.",
			MinRows, len(past.Rows))
	}
	return nil
}

// CrossValidated is a model that was scored on held-out rows while it was fitted.
type CrossValidated interface {
	Model
	// HeldOut returns ln(actual / estimate) for those rows.
	HeldOut() []float64
}
