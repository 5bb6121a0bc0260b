package forgotten

import (
	"math"

	"precedent/internal/corpus"
	"precedent/internal/service"
	"precedent/internal/stats"
)

const (
	modelledServices = 64 // the commonest
	countLevels      = 12 // projects with more jobs count alike
	cooccurrenceRate = 0.4

	// priorLogOdds says that any one service is unlikely.
	priorLogOdds = -2
)

// cooccurrence predicts each common service from the other jobs of its project, their number, the
// lead, the customer and the title: a logistic regression for each service, learned one project at a time.
// Voters know whole projects; this generalises to combinations that no project has had.
type cooccurrence struct {
	place map[service.ID]int // a modelled service's index
	rows  map[indicator]*coefficients
}

// indicator is a feature that a project has or lacks.
type indicator struct {
	kind   indicatorKind
	number int32
}

type indicatorKind int32

const (
	intercept indicatorKind = iota
	hasService
	hasCount
	hasLead
	hasCustomer
	hasTitle
)

// coefficients are what an indicator adds to the log odds of each service, with Adagrad's sums of squared gradients.
type coefficients struct{ logOdds, squares [modelledServices]float32 }

func newCooccurrence(services *service.Catalogue) *cooccurrence {
	best := corpus.NewTopK(modelledServices)
	for id := range services.All() {
		if projects := len(services.Projects(id)); projects > 1 {
			best.Add(int32(id), float32(projects))
		}
	}
	c := &cooccurrence{place: map[service.ID]int{}, rows: map[indicator]*coefficients{}}
	for i, scored := range best.Sorted() {
		c.place[service.ID(scored.Number)] = i
	}
	return c
}

func (c *cooccurrence) indicators(services []service.ID, labels *corpus.Labels) []indicator {
	all := append(make([]indicator, 0, len(services)+5),
		indicator{intercept, 0}, indicator{hasLead, labels.Lead},
		indicator{hasCustomer, labels.Customer}, indicator{hasTitle, labels.Title})
	for _, id := range services {
		if _, modelled := c.place[id]; modelled {
			all = append(all, indicator{hasService, int32(id)})
		}
	}
	return all
}

func countIndicator(jobs int) indicator { return indicator{hasCount, int32(min(jobs, countLevels))} }

// present marks the modelled ones among some services.
func (c *cooccurrence) present(services []service.ID) (marks [modelledServices]bool) {
	for _, id := range services {
		if i, modelled := c.place[id]; modelled {
			marks[i] = true
		}
	}
	return marks
}

func (c *cooccurrence) sum(indicators []indicator) (logOdds [modelledServices]float32) {
	for i := range logOdds {
		logOdds[i] = priorLogOdds
	}
	for _, feature := range indicators {
		if row := c.rows[feature]; row != nil {
			for i, effect := range &row.logOdds {
				logOdds[i] += effect
			}
		}
	}
	return logOdds
}

func (c *cooccurrence) row(feature indicator) *coefficients {
	if c.rows[feature] == nil {
		c.rows[feature] = &coefficients{}
	}
	return c.rows[feature]
}

// learn takes one step on the pseudo-likelihood of a project: each service given all the others.
func (c *cooccurrence) learn(services []service.ID, labels *corpus.Labels) {
	present := c.present(services)
	indicators := c.indicators(services, labels)
	logOdds := c.sum(indicators)
	all := c.row(countIndicator(len(services)))
	others := c.row(countIndicator(len(services) - 1))
	var residuals [modelledServices]float32
	wrong := make([]int, 0, modelledServices)
	for i := range len(c.place) {
		count := all
		if present[i] {
			count = others
		}
		probability := 1 / (1 + stats.Exp32(-float64(logOdds[i]+count.logOdds[i])))
		residuals[i] = oneIf(present[i]) - probability
		if residuals[i]*residuals[i] > 1e-4 { // most services are rightly thought absent, and need no step
			wrong = append(wrong, i)
			count.step(i, residuals[i])
		}
	}
	for _, feature := range indicators {
		row, itself := c.row(feature), -1
		if feature.kind == hasService {
			itself = c.place[service.ID(feature.number)]
		}
		for _, i := range wrong {
			if i != itself {
				row.step(i, residuals[i])
			}
		}
	}
}

// step is Adagrad's: rate · gradient / √(1 + Σ gradient²).
func (c *coefficients) step(place int, gradient float32) {
	c.squares[place] += gradient * gradient
	c.logOdds[place] += cooccurrenceRate * gradient / float32(math.Sqrt(float64(c.squares[place]+1)))
}

// prediction is what the model says of the services that an offer lacks.
type prediction struct {
	place   map[service.ID]int
	logOdds [modelledServices]float32 // of the offer with a service against the offer without
	logSum  float64                   // ln of the sum of those odds, and of the odds that nothing is missing
	logJobs float64                   // ln of the number of jobs, with the missing one
}

func (c *cooccurrence) predict(q *query) *prediction {
	indicators := append(c.indicators(q.services, &q.labels), countIndicator(len(q.services)))
	p := &prediction{place: c.place, logOdds: c.sum(indicators), logJobs: math.Log(float64(len(q.services) + 1))}
	present := c.present(q.services)
	sum := float64(len(q.services) + 1) // any one of that many jobs could have been the forgotten one
	for i := range len(c.place) {
		p.logOdds[i] = min(max(p.logOdds[i], -8), 8)
		if !present[i] {
			sum += math.Exp(float64(p.logOdds[i]))
		}
	}
	p.logSum = math.Log(sum)
	return p
}

// of returns a service's log odds given the offer's jobs, and its log odds of being the one that is missing,
// against every other service and against none. A service that is too rare to be modelled gets the fallback.
func (p *prediction) of(id service.ID, fallback float64) (conditional, normalised float64) {
	i, modelled := p.place[id]
	if !modelled {
		return fallback, fallback
	}
	conditional = float64(p.logOdds[i])
	share := math.Exp(conditional - p.logSum)
	return conditional, math.Log((share + 0.01) / (1.01 - share))
}
