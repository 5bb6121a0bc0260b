// Package sample invents the history of a design and web agency, for the demo and for benchmarks.
// Its overruns are made by formula, so it says nothing about the accuracy of any method.
package sample

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"precedent/internal/history"
)

// DemoProjects is the size of the demo's history.
const DemoProjects = 1500

// Division is the name of the one attribute that the projects have.
const Division = "division"

const (
	historyDays       = 8 * 365
	crossBookedChance = 0.008
	lessonChance      = 0.4
)

// Generate returns a number of projects from the eight years before today, the oldest first.
// The same arguments give the same projects.
func Generate(projects int, seed uint64, today history.Date) []history.Project {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), vocabulary: loadVocabulary(), today: today}
	g.counts = rand.New(rand.NewPCG(seed, 1))
	g.inventFirm(projects)
	all := make([]history.Project, projects)
	for i := range all {
		// The agency grows, so later years hold more projects.
		age := historyDays * (1 - math.Pow((float64(i)+g.Float64())/float64(projects), 0.85))
		all[i] = g.project(i, today-1-history.Date(age))
	}
	return all
}

type generator struct {
	*rand.Rand
	*vocabulary
	counts    *rand.Rand // for quantities
	today     history.Date
	customers []customer
	leads     []person
	lastJob   history.JobID
}

func (g *generator) project(number int, date history.Date) history.Project {
	customer := &g.customers[g.skewed(len(g.customers))]
	kind := g.kind()
	if g.chance(0.35) {
		kind = customer.usual
	}
	lead, contact := customer.lead, customer.contacts[g.skewed(len(customer.contacts))]
	if g.chance(0.4) {
		lead = pick(g, g.leads)
	}
	key := fmt.Sprintf("P%d-%04d", date.Year(), number+1)
	project := history.Project{
		ID: history.ProjectID(number + 1), Key: key, Date: date,
		Title:    g.title(kind, customer, date),
		Customer: customer.name, Contact: contact.name, Lead: lead.name,
		Attributes: []history.Attribute{{Name: Division, Value: kind.Division}},
	}
	if customer.otherSpelling != "" && g.chance(0.2) {
		project.Customer = customer.otherSpelling
	}
	luck := g.factor(0.14)
	project.Jobs = g.jobs(kind, customer.scale*g.factor(0.4), customer.overrun*contact.overrun*lead.overrun*luck)
	g.schedule(&project)
	if !project.Finished().IsZero() {
		g.conclude(&project)
	}
	return project
}

func (g *generator) kind() *projectKind {
	percent := g.IntN(100)
	for i := range g.Kinds {
		if percent -= g.Kinds[i].Share; percent < 0 {
			return &g.Kinds[i]
		}
	}
	return &g.Kinds[0]
}

func (g *generator) title(kind *projectKind, customer *customer, date history.Date) string {
	title := pick(g, kind.Titles)
	if strings.Contains(title, "@") {
		return strings.Replace(title, "@", pick(g, customer.products), 1)
	}
	if strings.Contains(title, "#") || strings.HasSuffix(title, "report") {
		coming := (date + 60).Time()
		return fmt.Sprint(strings.Replace(title, "#", g.Seasons[coming.Month()%12/3], 1), " ", coming.Year())
	}
	return title
}

// conclude books a few projects' hours elsewhere, and draws a lesson from some of the others.
func (g *generator) conclude(project *history.Project) {
	estimated, actual := project.Totals()
	switch {
	case g.chance(crossBookedChance):
		factor := math.Pow(6+14*g.Float64(), float64(1-2*g.IntN(2)))
		for i := range project.Jobs {
			project.Jobs[i].Actual = booked(project.Jobs[i].Actual.Value * factor)
		}
	case actual.Value > 1.6*estimated.Value && g.chance(lessonChance):
		project.Lesson = pick(g, g.Lessons.Over)
	case actual.Value < 0.85*estimated.Value && g.chance(lessonChance):
		project.Lesson = pick(g, g.Lessons.Under)
	}
}

func (g *generator) chance(p float64) bool { return g.Float64() < p }

// factor returns a log-normal factor around 1.
func (g *generator) factor(sigma float64) float64 { return math.Exp(sigma * g.NormFloat64()) }

// skewed returns a number below n, more often a low one.
func (g *generator) skewed(n int) int { return int(float64(n) * math.Pow(g.Float64(), 2)) }

func pick[T any](g *generator, list []T) T { return list[g.IntN(len(list))] }
