package demo

import (
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
)

// fate is what has become of an offer.
type fate int

const (
	drafted fate = iota
	inReview
	sent
	revised
	lost
	acceptedOnLink
	running // linked to its project in the tracker, like the next two
	atRisk
	amended // with an addendum that was ordered, and one that awaits its answer
	closed
)

// story is one of the demo's offers.
type story struct {
	age    int // the days since it was written and sent. It is valid for 30.
	fate   fate
	guests bool // the demo's guest leads it
	reason offer.LossReason
}

// stories are in the order of time, so that the offers' numbers are too.
var stories = []story{
	{age: 330, fate: closed, guests: true},
	{age: 310, fate: lost, reason: offer.TooExpensive},
	{age: 295, fate: closed},
	{age: 265, fate: closed, guests: true},
	{age: 250, fate: lost, reason: offer.Competitor, guests: true},
	{age: 230, fate: closed},
	{age: 205, fate: closed, guests: true},
	{age: 190, fate: lost, reason: offer.CalledOff},
	{age: 170, fate: closed},
	{age: 150, fate: lost, reason: offer.TooExpensive},
	{age: 140, fate: closed, guests: true},
	{age: 120, fate: lost, reason: offer.TooLate},
	{age: 110, fate: closed},
	{age: 85, fate: lost, reason: offer.TooExpensive, guests: true},
	{age: 70, fate: amended, guests: true},
	{age: 55, fate: atRisk, guests: true},
	{age: 48, fate: lost, reason: offer.Competitor},
	{age: 40, fate: running},
	{age: 36, fate: sent},
	{age: 27, fate: sent, guests: true},
	{age: 17, fate: sent},
	{age: 12, fate: revised},
	{age: 8, fate: acceptedOnLink, guests: true},
	{age: 3, fate: sent, guests: true},
	{age: 1, fate: inReview},
	{age: 0, fate: drafted, guests: true},
}

// answerDays is how long the demo's customers take to answer.
const answerDays = 7

// plot is a story with the invented project that it is told of.
type plot struct {
	story
	project history.Project
	day     history.Date // on which the offer was written
}

// cast gives each story the newest project that suits it and is no newer, and returns the other projects.
func cast(projects []history.Project, today history.Date) (plots []plot, rest []history.Project) {
	for _, s := range stories {
		day := today - history.Date(s.age)
		i := len(projects) - 1
		for projects[i].Date > day || !s.suits(&projects[i]) {
			i--
		}
		plots = append(plots, plot{s, projects[i], day})
		projects = slices.Delete(projects, i, i+1)
	}
	return plots, projects
}

func (s story) suits(project *history.Project) bool {
	const fewestJobs = 7
	estimated, actual := project.Totals()
	ratio := actual.Value / estimated.Value
	switch {
	case len(project.Jobs) < fewestJobs:
		return false
	case s.fate == drafted:
		return slices.ContainsFunc(project.Jobs, counted)
	case s.fate < running:
		return true
	case project.Finished().IsZero():
		return false
	case s.fate == atRisk:
		return 1.5 < ratio && ratio < 2.5
	case s.fate == closed: // its work must fit into the days since, and its hours must not have been booked elsewhere
		return int(project.Finished()-project.Date)+answerDays < s.age && 0.5 < ratio && ratio < 2
	}
	return 0.8 < ratio && ratio < 1.05
}

// counted reports whether a job's title states a quantity.
func counted(job history.Job) bool { return service.ReadQuantity(job.Title).Known() }

func (s story) tracked() bool { return running <= s.fate && s.fate < closed }

// inTracker returns the work so far: the first jobs are done, and the next is half done.
func (p *plot) inTracker(today history.Date) history.Project {
	project := p.project
	project.Date, project.Lesson = p.day+answerDays, ""
	project.Jobs = slices.DeleteFunc(slices.Clone(project.Jobs), func(job history.Job) bool {
		return !job.Estimated.Positive()
	})
	done := len(project.Jobs) * 2 / 3
	project.Jobs = project.Jobs[:done+1]
	for i := range project.Jobs {
		job := &project.Jobs[i]
		job.Estimated, job.Finished = history.Hours{}, project.Date+(today-project.Date)*history.Date(i+1)/history.Date(done+1)
	}
	open := &project.Jobs[done]
	open.Finished, open.Actual = 0, history.HoursOf(math.Ceil(open.Actual.Value/2))
	return project
}
