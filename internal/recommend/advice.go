package recommend

import (
	"sort"

	"precedent/internal/history"
	"precedent/internal/recommend/forgotten"
	"precedent/internal/similar"
	"precedent/internal/stats"
)

// RaiseFrom is the probability from which a missing job is brought to the lead's attention.
const RaiseFrom = forgotten.RaiseFrom

// Shown is how many missing jobs advice names, and how much of a job's evidence is shown at first.
const Shown = 5

// Advice is everything that history says about one draft.
type Advice struct {
	Size      float64         // the size in hours that was used: the draft's, or the automatic one
	Similar   []similar.Match // the best ten
	Jobs      []*Proposal     // one for each of the draft's jobs; nil where history says nothing
	Total     *Total          // nil if no job has hours, or history is too thin to give a range
	Missing   []Missing       // the best five
	Reviewers []Reviewer
}

// Proposal is the hours that history suggests for one job.
type Proposal struct {
	P10, P50, P90 float64
	Mean          float64
	FromOwn       bool       // scaled from the lead's own hours, so the project's size matters little
	Thin          bool       // few past jobs stand behind it, so its range was widened
	Evidence      []Evidence // all of it, the heaviest first; weights sum to 1
}

// Evidence is a past job and what it means for the job at hand.
type Evidence struct {
	Project *history.Project
	Job     *history.Job
	Scaled  float64 // its hours as they would be here
	Weight  float64
}

// Total is the distribution of the hours that the whole offer will take.
type Total struct {
	Draws []float64 // simulated totals, ascending
	Mean  float64
	// Excess is mean / typical − 1 for each of the draft's jobs, and 0 for those outside the total.
	Excess []float64
}

// Quantile returns the hours within which the share q of outcomes stay.
func (t *Total) Quantile(q float64) float64 { return stats.Quantile(t.Draws, q) }

// ChanceAbove returns the share of outcomes that take more than these hours.
func (t *Total) ChanceAbove(hours float64) float64 {
	within := sort.Search(len(t.Draws), func(i int) bool { return t.Draws[i] > hours })
	return 1 - float64(within)/float64(len(t.Draws))
}

// Missing is a job that similar projects had and the draft lacks.
type Missing struct {
	Title       string
	Type        string
	Probability float64
	Proposal    *Proposal          // what it would get if it were added without own hours; may be nil
	Having      []*history.Project // the voters that had it, heaviest first
	Voters      int                // "in len(Having) of Voters similar projects"
	Overlaps    string             // the title of a present job that covers part of it, if any
}

// Reviewer is someone who has led similar projects.
type Reviewer struct {
	Lead     string
	Projects []*history.Project // their similar projects, most similar first
}
