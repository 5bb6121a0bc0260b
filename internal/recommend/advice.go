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

// Shown is how many missing jobs advice names.
const Shown = 5

// Advice is everything that history says about one draft.
type Advice struct {
	Size      Size
	Similar   []similar.Match // the best ten
	Jobs      []*Proposal     // one for each of the draft's jobs; nil for one without own hours or precedents
	Total     *Total          // nil if no job has hours
	Missing   []Missing       // the best five
	Reviewers []Reviewer

	forecasts []forecast // for each of the draft's jobs
}

// Same says which of a draft's jobs another one is, and by what factor its work has changed.
type Same struct {
	Index  int
	Factor float64
}

// For returns the advice for another choice of the draft's jobs, without asking history again.
// Only Jobs and Total differ.
func (a *Advice) For(jobs []DraftJob, same []Same) *Advice {
	other := *a
	other.Jobs, other.forecasts = make([]*Proposal, len(jobs)), make([]forecast, len(jobs))
	for i, job := range same {
		other.Jobs[i], other.forecasts[i] = a.Jobs[job.Index], a.forecasts[job.Index].times(job.Factor)
	}
	other.Total = total(jobs, other.forecasts)
	return &other
}

// times scales what a forecast brings to a total.
func (f forecast) times(factor float64) forecast {
	if f.Proposal == nil || factor == 1 {
		return f
	}
	f.Proposal, f.outcomes = new(*f.Proposal), new(*f.outcomes)
	f.P50, f.Mean = factor*f.P50, factor*f.Mean
	for i := range f.outcomes {
		f.outcomes[i] *= float32(factor)
	}
	return f
}

// Size is how large a project is: Hours = Factor·Usual + Added.
type Size struct {
	Hours  float64
	Factor float64 // on what the known jobs usually take
	Usual  float64 // what they usually take together
	Added  float64 // the own hours of the jobs without a close precedent, and the hours that follow a quantity

	Set      bool    // by the lead. Otherwise it is automatic, and follows from the next two.
	Expected float64 // the factor of such projects, by their title, customer, lead and attributes
	Figures  int     // how many own hours have moved it from there
}

// Total is the distribution of the hours that the whole offer will take.
type Total struct {
	Draws []float64 // simulated totals, ascending
	Mean  float64
	Jobs  []Part // for each of the draft's jobs; zero for percentage jobs, and for those outside the total
	// FromOtherFirms says that most of the hours have a range that is mostly from the public firms.
	FromOtherFirms bool
}

// Part is what one job brings to the total.
type Part struct{ Typical, Mean float64 }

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
