package backtest

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"precedent/internal/stats"
)

const (
	// fewestToJudge is how many projects a verdict needs.
	fewestToJudge = 10
	// epsilon keeps rounding from putting hours that lie on the end of a range outside it.
	epsilon = 1e-6
)

// Count is a part of a whole.
type Count struct {
	Part int `json:"Part"`
	Of   int `json:"Of"`
}

// Share returns the part as a fraction, or 0 of nothing.
func (c Count) Share() float64 { return float64(c.Part) / float64(max(c.Of, 1)) }

func (c *Count) add(counts bool) {
	c.Of++
	if counts {
		c.Part++
	}
}

// Score is how one source did on a set of jobs or totals.
type Score struct {
	MAE      float64    `json:"MAE"`      // in hours
	RMSE     float64    `json:"RMSE"`     // in hours
	LogError float64    `json:"LogError"` // the mean of |ln(guess / actual)|
	Answered Count      `json:"Answered"` // how often it gave a range
	Held     Count      `json:"Held"`     // how often the actual hours were in it
	Against  Comparison `json:"Against"`
}

// Factor returns the typical miss as a factor: 1.5 is half as much again, or a third less.
func (s Score) Factor() float64 { return math.Exp(s.LogError) }

// Verdict says whether a method beat the baseline by more than chance explains.
type Verdict int

// The verdicts.
const (
	TooFew Verdict = iota
	Level
	Better
	Worse
)

// Comparison is a source's log error divided by the baseline's, with a 95% confidence interval.
type Comparison struct {
	Ratio   float64 `json:"Ratio"`
	Low     float64 `json:"Low"`
	High    float64 `json:"High"`
	Verdict Verdict `json:"Verdict"`
}

// Scores are those of all sources on the same outcomes.
type Scores struct {
	Outcomes int            `json:"Outcomes"`
	Projects int            `json:"Projects"`
	Of       [sources]Score `json:"Of"`
}

// score takes outcomes by project, each with positive hours.
func score(projects [][]Outcome) Scores {
	scores := Scores{Projects: len(projects)}
	var errors [sources][]float64
	for source := range sources {
		scores.Of[source], errors[source] = scoreSource(projects, source)
		scores.Of[source].Against = compare(errors[source], errors[Baseline])
	}
	scores.Outcomes = scores.Of[Baseline].Answered.Of
	return scores
}

// scoreSource also returns each project's sum of log errors.
func scoreSource(projects [][]Outcome, source Source) (result Score, errors []float64) {
	var guesses, actuals []float64
	for _, outcomes := range projects {
		first := len(actuals)
		for _, outcome := range outcomes {
			guess, actual := outcome.Guesses[source], outcome.Actual.Value
			guesses = append(guesses, guess.Typical)
			actuals = append(actuals, actual)
			result.Answered.add(guess.High > 0)
			if guess.High > 0 {
				result.Held.add(guess.Low-epsilon <= actual && actual <= guess.High+epsilon)
			}
		}
		errors = append(errors, floats.Sum(stats.LogErrors(guesses[first:], actuals[first:])))
	}
	result.MAE = stats.MAE(guesses, actuals)
	result.RMSE = stats.RMSE(guesses, actuals)
	result.LogError = stats.LogError(guesses, actuals)
	return result, errors
}

// compare takes errors summed by project, because the jobs of one project go wrong together.
// The ratio R = Σe / Σb has the standard error √(n/(n−1) · Σ(e − R·b)²) / Σb. A test of ranks
// would not do: a method can lose a little on most projects and still win on the whole.
func compare(errors, baseline []float64) Comparison {
	total, n := floats.Sum(baseline), float64(len(errors))
	if total == 0 {
		return Comparison{Ratio: 1, Low: 1, High: 1}
	}
	ratio := floats.Sum(errors) / total
	if len(errors) < fewestToJudge {
		return Comparison{Ratio: ratio, Low: ratio, High: ratio}
	}
	squares := 0.0
	for i := range errors {
		residual := errors[i] - ratio*baseline[i]
		squares += residual * residual
	}
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * math.Sqrt(n/(n-1)*squares) / total
	comparison := Comparison{Ratio: ratio, Low: max(ratio-margin, 0), High: ratio + margin, Verdict: Level}
	switch {
	case comparison.High < 1:
		comparison.Verdict = Better
	case comparison.Low > 1:
		comparison.Verdict = Worse
	}
	return comparison
}
