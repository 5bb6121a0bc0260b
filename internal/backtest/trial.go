package backtest

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/recommend"
	"precedent/internal/stats"
)

// fewestToHide is how many jobs an offer needs for one of them to be hidden.
const fewestToHide = 3

// Source is where a figure comes from.
type Source int

// The sources that are compared. The Baseline is the lead's own hours or, in a history without
// them, the median of the jobs finished so far.
const (
	Baseline Source = iota
	Default
	SVR
	sources
)

// Guess is what one source said about a job or a total.
type Guess struct {
	Typical   float64 // the baseline's, if a method said nothing
	Mean      float64 // what it would have quoted
	Low, High float64 // the range that should hold 8 times in 10; zero if it gave none
}

// Outcome is the hours that something took, and what each source had said.
type Outcome struct {
	Actual  history.Hours
	Guesses [sources]Guess
}

// JobOutcome is the outcome of one job of an offer.
type JobOutcome struct {
	Outcome
	Type string
}

// Omission is a job that an offer lacked, and whether the advice named it.
type Omission struct {
	Hours  float64
	Seen   bool // an earlier project had a job of this title, so it could be found
	Place  int  // among the jobs proposed, from 1; 0 if it was not
	Raised bool // likely enough to be brought to the lead's attention
}

// Trial is one past project, advised as an offer.
type Trial struct {
	Project *history.Project
	Quoted  bool // the lead had estimated it
	Jobs    []JobOutcome
	Total   Outcome // of those jobs; its hours are unknown if any job's are

	Unquoted []Omission // jobs that were worked but not in the offer
	Hidden   *Omission  // a job that was taken out of the offer to see whether it is missed
	Alarm    bool       // the offer as it was drew a warning of a job that was never worked
}

// advisers is everything that was learned up to one day.
type advisers struct {
	forest, svr *recommend.Model
	medianJob   float64
	titles      map[string]bool
}

func newAdvisers(forest *recommend.Model, evidence []history.Project) *advisers {
	a := &advisers{forest: forest}
	parallel.Do(func() { a.svr = forest.BySVR() }, func() { a.titles, a.medianJob = titlesOf(evidence), medianJob(evidence) })
	return a
}

// titlesOf returns the folded titles of the projects' jobs.
func titlesOf(projects []history.Project) map[string]bool {
	spellings, titles := map[string]bool{}, map[string]bool{}
	for i := range projects {
		for _, job := range projects[i].Jobs {
			if !spellings[job.Title] {
				spellings[job.Title], titles[history.Fold(job.Title)] = true, true
			}
		}
	}
	return titles
}

func medianJob(projects []history.Project) float64 {
	var hours []float64
	for i := range projects {
		for _, job := range projects[i].Jobs {
			if job.Actual.Positive() {
				hours = append(hours, job.Actual.Value)
			}
		}
	}
	return stats.Median(hours)
}

// offerOf returns a project as it stood when it was offered, and the jobs behind the draft's.
// Where the lead estimated some jobs, the others were added later and are not in it.
func offerOf(project *history.Project) (*recommend.Draft, []history.Job) {
	jobs := slices.DeleteFunc(slices.Clone(project.Jobs), func(job history.Job) bool {
		return !job.Estimated.Positive()
	})
	if len(jobs) == 0 {
		jobs = project.Jobs
	}
	draft := &recommend.Draft{
		Title: project.Title, Customer: project.Customer, Contact: project.Contact, Lead: project.Lead,
		Date: project.Date, Attributes: project.Attributes, Size: project.Size,
	}
	for _, job := range jobs {
		draft.Jobs = append(draft.Jobs, recommend.DraftJob{
			Title: job.Title, Type: job.Type, Own: job.Estimated, Planned: job.Estimated,
		})
	}
	return draft, jobs
}

func (a *advisers) try(project *history.Project) Trial {
	draft, jobs := offerOf(project)
	advice, svr := a.forest.Hours(draft), a.svr.Hours(draft)
	trial := Trial{Project: project, Quoted: jobs[0].Estimated.Positive()}
	sum, actual := 0.0, history.HoursOf(0)
	for i, job := range jobs {
		baseline := a.medianJob
		if trial.Quoted {
			baseline = job.Estimated.Value
		}
		guesses := [sources]Guess{
			plainGuess(baseline), jobGuess(advice.Jobs[i], baseline), jobGuess(svr.Jobs[i], baseline),
		}
		trial.Jobs = append(trial.Jobs, JobOutcome{Outcome{job.Actual, guesses}, job.Type})
		sum += baseline
		actual = history.Hours{Value: actual.Value + job.Actual.Value, Known: actual.Known && job.Actual.Known}
	}
	trial.Total = Outcome{
		actual, [sources]Guess{plainGuess(sum), totalGuess(advice.Total, sum), totalGuess(svr.Total, sum)},
	}
	a.tryMissing(&trial, draft)
	return trial
}

func plainGuess(hours float64) Guess { return Guess{Typical: hours, Mean: hours} }

func jobGuess(proposal *recommend.Proposal, baseline float64) Guess {
	if proposal == nil {
		return plainGuess(baseline)
	}
	return Guess{Typical: proposal.P50, Mean: proposal.Mean, Low: proposal.P10, High: proposal.P90}
}

func totalGuess(total *recommend.Total, baseline float64) Guess {
	if total == nil {
		return plainGuess(baseline)
	}
	return Guess{Typical: total.Quantile(0.5), Mean: total.Mean, Low: total.Quantile(0.1), High: total.Quantile(0.9)}
}

// tryMissing looks for the jobs that the offer really lacked, and then for one that is hidden from it.
func (a *advisers) tryMissing(trial *Trial, draft *recommend.Draft) {
	proposed, worked := a.forest.Missing(draft), map[string]bool{}
	for _, job := range trial.Project.Jobs {
		worked[history.Fold(job.Title)] = true
		if trial.Quoted && !job.Estimated.Positive() && job.Actual.Positive() {
			omission := a.find(job.Title, proposed)
			omission.Hours = job.Actual.Value
			trial.Unquoted = append(trial.Unquoted, omission)
		}
	}
	trial.Alarm = slices.ContainsFunc(proposed, func(m recommend.Missing) bool {
		return m.Probability >= recommend.RaiseFrom && !worked[history.Fold(m.Title)]
	})
	if len(draft.Jobs) >= fewestToHide {
		hidden := int(trial.Project.Lot() % uint64(len(draft.Jobs)))
		shorter := *draft
		shorter.Jobs = slices.Delete(slices.Clone(draft.Jobs), hidden, hidden+1)
		omission := a.find(draft.Jobs[hidden].Title, a.forest.Missing(&shorter))
		trial.Hidden = &omission
	}
}

func (a *advisers) find(title string, proposed []recommend.Missing) Omission {
	title = history.Fold(title)
	at := slices.IndexFunc(proposed, func(m recommend.Missing) bool { return history.Fold(m.Title) == title })
	return Omission{
		Seen: a.titles[title], Place: at + 1, Raised: at >= 0 && proposed[at].Probability >= recommend.RaiseFrom,
	}
}
