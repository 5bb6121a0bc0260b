package tabu

import (
	"math"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/stats"
)

// Objective is the error that the search lowers on the training rows.
type Objective string

// The objectives. MRE is |estimate − actual| / actual.
const (
	MMRE     Objective = "mmre"        // mean MRE: the paper's, which rewards low estimates
	MdMRE    Objective = "mdmre"       // median MRE
	Pred25   Objective = "pred25"      // the share of rows with an MRE above 25%
	Combined Objective = "mmre+pred25" // the sum of MMRE and that share, as the paper proposes
	MAE      Objective = "mae"         // mean absolute error
	LogError Objective = "log"         // mean |ln(estimate / actual)|
)

// Objectives lists every objective, the paper's first.
var Objectives = []Objective{MMRE, MdMRE, Pred25, Combined, MAE, LogError}

// ParseObjective returns the objective with this name.
func ParseObjective(name string) (Objective, error) {
	if objective := Objective(strings.ToLower(name)); slices.Contains(Objectives, objective) {
		return objective, nil
	}
	return "", fault.New(fault.Invalid, "Tabu Search has no objective %q. Choose one of %v.", name, Objectives)
}

// Label says what the objective is in a few words.
func (o Objective) Label() string {
	switch o {
	case MdMRE:
		return "median relative error"
	case Pred25:
		return "share of estimates more than 25% off"
	case Combined:
		return "mean relative error plus share more than 25% off"
	case MAE:
		return "mean absolute error"
	case LogError:
		return "mean log error"
	}
	return "mean relative error"
}

// tieBreak lets the relative error order equations that miss equally many rows.
const tieBreak = 1e-4

// scorer measures equations on the training rows.
type scorer struct {
	objective Objective
	rows      [][]float64
	efforts   []float64
	errors    []float64 // scratch for the median
}

// score returns the equation's error if that is below limit, and otherwise +Inf, as it does
// for an equation that gives any row no positive effort. Most neighbours are far worse than
// the best one so far, and are given up after a row or two.
func (s *scorer) score(e *equation, limit float64) float64 {
	if s.objective == MdMRE {
		return s.median(e, limit)
	}
	sum, budget := 0.0, limit*float64(len(s.rows))
	for i, row := range s.rows {
		estimate := e.value(row)
		if !(estimate > 0) {
			return math.Inf(1)
		}
		sum += s.loss(estimate, s.efforts[i])
		if !(sum < budget) {
			return math.Inf(1)
		}
	}
	return sum / float64(len(s.rows))
}

func (s *scorer) loss(estimate, actual float64) float64 {
	relative := math.Abs(estimate-actual) / actual
	miss := 0.0
	if relative > 0.25 {
		miss = 1
	}
	switch s.objective {
	case Pred25:
		return miss + tieBreak*relative
	case Combined:
		return miss + relative
	case MAE:
		return math.Abs(estimate - actual)
	case LogError:
		return math.Abs(math.Log(estimate / actual))
	}
	return relative
}

func (s *scorer) median(e *equation, limit float64) float64 {
	s.errors = s.errors[:0]
	above := 0
	for i, row := range s.rows {
		estimate := e.value(row)
		relative := math.Abs(estimate-s.efforts[i]) / s.efforts[i]
		if relative >= limit {
			above++
		}
		if !(estimate > 0) || 2*above > len(s.rows) {
			return math.Inf(1)
		}
		s.errors = append(s.errors, relative)
	}
	slices.Sort(s.errors)
	if median := stats.Quantile(s.errors, 0.5); median < limit {
		return median
	}
	return math.Inf(1)
}
