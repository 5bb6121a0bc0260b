package backtest

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
)

// mostGroups is how many job types and customers are listed: those with the most jobs.
const mostGroups = 12

// Report is how the advice would have done on a firm's history. It never tells one lead or
// contact from another. It is stored as JSON, so the tags in it and its parts are part of the stored format.
type Report struct {
	From     history.Date `json:"From"`
	To       history.Date `json:"To"`
	Finished int          `json:"Finished"` // the projects that the history had as evidence
	Quoted   bool         `json:"Quoted"`   // the Baseline is the leads' own hours

	Jobs      Scores         `json:"Jobs"`
	Totals    Scores         `json:"Totals"`
	Quotes    [sources]Quote `json:"Quotes"`
	Forgotten Forgotten      `json:"Forgotten"`

	Years     []Group `json:"Years"`
	Types     []Group `json:"Types"`
	Customers []Group `json:"Customers"`
	Features  Ranking `json:"Features"`
}

// Quote is what quoting one source's totals, with their reserve, would have come to.
type Quote struct {
	Quoted   float64 `json:"Quoted"`
	Worked   float64 `json:"Worked"`
	Unquoted float64 `json:"Unquoted"` // hours worked beyond the quote, summed over the projects that overran
	Unworked float64 `json:"Unworked"` // hours quoted beyond the work, summed over the others
	Overran  Count   `json:"Overran"`
}

// Forgotten is how well missing jobs were found.
type Forgotten struct {
	// With one job hidden from each offer of three or more:
	Seen   Count `json:"Seen"`   // its title had occurred before
	First  Count `json:"First"`  // it was proposed first
	Raised Count `json:"Raised"` // it was brought to the lead's attention
	Alarms Count `json:"Alarms"` // the same offers, whole, drew a warning of a job that was never worked

	// Of the jobs that were worked but had not been in the offer:
	Caught      Count   `json:"Caught"`
	Hours       float64 `json:"Hours"`
	HoursCaught float64 `json:"HoursCaught"`
}

// Group is the scores on the jobs of one year, job type or customer.
type Group struct {
	Name string `json:"Name"`
	Scores
}

// Run replays a history and sums it up.
func Run(ctx context.Context, projects []history.Project, options Options) (*Report, error) {
	trials, err := Replay(ctx, projects, options)
	if err != nil {
		return nil, err
	}
	report := Summarise(trials)
	if report.Jobs.Outcomes == 0 {
		return nil, fault.New(fault.Invalid,
			"There is too little history to replay. "+
				"It takes projects with a date and actual hours that began after %d others were finished.", FewestPast)
	}
	evidence := curation.Filter(projects, options.Rules).Evidence
	report.Finished = len(evidence)
	report.Features = RankFeatures(evidence, options.Analyzer(evidence))
	return report, nil
}

// Summarise scores trials that are in time order.
func Summarise(trials []Trial) *Report {
	trials = sameBaseline(trials)
	if len(trials) == 0 {
		return &Report{}
	}
	report := &Report{From: trials[0].Project.Date, To: trials[len(trials)-1].Project.Date, Quoted: trials[0].Quoted}
	var totals [][]Outcome
	for i := range trials {
		report.Forgotten.add(&trials[i])
		if total := trials[i].Total; total.scorable() {
			totals = append(totals, []Outcome{total})
			for source := range sources {
				report.Quotes[source].add(total.Guesses[source].Mean, total.Actual.Value)
			}
		}
	}
	report.Totals = score(totals)
	if all := groupBy(trials, func(*history.Project, JobOutcome) string { return "all" }); len(all) > 0 {
		report.Jobs = all[0].Scores
	}
	report.Years = groupBy(trials, func(p *history.Project, _ JobOutcome) string { return strconv.Itoa(p.Date.Year()) })
	report.Types = largest(groupBy(trials, func(_ *history.Project, job JobOutcome) string { return job.Type }))
	report.Customers = largest(groupBy(trials, func(p *history.Project, _ JobOutcome) string { return p.Customer }))
	return report
}

// sameBaseline keeps the trials that the leads had estimated. Only if those are too few for a
// verdict, and the others more, does it keep the others.
func sameBaseline(trials []Trial) []Trial {
	var quoted, others []Trial
	for _, trial := range trials {
		if trial.Quoted {
			quoted = append(quoted, trial)
		} else {
			others = append(others, trial)
		}
	}
	if len(quoted) < min(fewestToJudge, len(others)) {
		return others
	}
	return quoted
}

// scorable reports whether the outcome has a log error.
func (o Outcome) scorable() bool { return o.Actual.Positive() && o.Guesses[Baseline].Typical > 0 }

func (q *Quote) add(quoted, worked float64) {
	q.Quoted += quoted
	q.Worked += worked
	q.Unquoted += max(worked-quoted, 0)
	q.Unworked += max(quoted-worked, 0)
	q.Overran.add(worked > quoted+epsilon)
}

func (f *Forgotten) add(trial *Trial) {
	if hidden := trial.Hidden; hidden != nil {
		f.Seen.add(hidden.Seen)
		f.First.add(hidden.Place == 1)
		f.Raised.add(hidden.Raised)
		f.Alarms.add(trial.Alarm)
	}
	for _, omission := range trial.Unquoted {
		f.Caught.add(omission.Raised)
		f.Hours += omission.Hours
		if omission.Raised {
			f.HoursCaught += omission.Hours
		}
	}
}

// groupBy scores jobs by name, in the order in which the names first occur. Jobs without one are left out.
func groupBy(trials []Trial, nameOf func(*history.Project, JobOutcome) string) []Group {
	type members struct {
		name     string
		projects [][]Outcome
		last     *Trial
	}
	var order []*members
	byName := map[string]*members{}
	for i := range trials {
		for _, job := range trials[i].Jobs {
			name := nameOf(trials[i].Project, job)
			if name == "" || !job.scorable() {
				continue
			}
			group := byName[history.Fold(name)]
			if group == nil {
				group = &members{name: name}
				byName[history.Fold(name)] = group
				order = append(order, group)
			}
			if group.last != &trials[i] {
				group.last = &trials[i]
				group.projects = append(group.projects, nil)
			}
			outcomes := &group.projects[len(group.projects)-1]
			*outcomes = append(*outcomes, job.Outcome)
		}
	}
	groups := make([]Group, len(order))
	for i, group := range order {
		groups[i] = Group{group.name, score(group.projects)}
	}
	return groups
}

func largest(groups []Group) []Group {
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(b.Outcomes, a.Outcomes) })
	return groups[:min(len(groups), mostGroups)]
}
