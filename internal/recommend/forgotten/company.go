package forgotten

import (
	"math"
	"slices"

	"precedent/internal/corpus"
)

const (
	modelledKinds = 64  // the commonest kinds of job
	countLevels   = 12  // projects with more jobs count alike
	companyRate   = 0.4 // of learning
)

// company predicts each common kind of job from the other jobs of its project, their number, the
// lead, the customer and the title: a logistic regression for each kind, learned one project at a time.
// Voters know whole projects; this generalises to combinations that no project has had.
type company struct {
	place map[int32]int // a modelled kind's index
	rows  map[cue]*effects
}

// cue is one thing known about a project.
type cue struct {
	what   cueKind
	number int32
}

type cueKind int32

const (
	always cueKind = iota
	hasKind
	hasCount
	hasLead
	hasCustomer
	hasTitle
)

// effects are what a cue adds to the log odds of each kind, with Adagrad's sums of squared gradients.
type effects struct{ logOdds, squares [modelledKinds]float32 }

func newCompany(having corpus.Lists, kinds int) *company {
	best := corpus.NewTopK(modelledKinds)
	for kind := int32(1); int(kind) < kinds; kind++ {
		if projects := len(having.Of(kind)); projects > 1 {
			best.Add(kind, float32(projects))
		}
	}
	c := &company{place: map[int32]int{}, rows: map[cue]*effects{}}
	for i, kind := range best.Sorted() {
		c.place[kind.Number] = i
	}
	return c
}

func (c *company) cues(kinds []int32, parties *corpus.Parties) []cue {
	cues := append(make([]cue, 0, len(kinds)+5), cue{always, 0}, cue{hasLead, parties.Lead}, cue{hasCustomer, parties.Customer}, cue{hasTitle, parties.Title})
	for _, kind := range kinds {
		if _, modelled := c.place[kind]; modelled {
			cues = append(cues, cue{hasKind, kind})
		}
	}
	return cues
}

func countCue(jobs int) cue { return cue{hasCount, int32(min(jobs, countLevels))} }

// startingLogOdds says that any one kind of job is unlikely.
const startingLogOdds = -2

func (c *company) sum(cues []cue) (logOdds [modelledKinds]float32) {
	for i := range logOdds {
		logOdds[i] = startingLogOdds
	}
	for _, cue := range cues {
		if row := c.rows[cue]; row != nil {
			for i, effect := range &row.logOdds {
				logOdds[i] += effect
			}
		}
	}
	return logOdds
}

func (c *company) row(cue cue) *effects {
	if c.rows[cue] == nil {
		c.rows[cue] = &effects{}
	}
	return c.rows[cue]
}

// learn takes one step on the pseudo-likelihood of a project: each kind given all the others.
func (c *company) learn(kinds []int32, parties *corpus.Parties) {
	var present [modelledKinds]bool
	for _, kind := range kinds {
		if i, modelled := c.place[kind]; modelled {
			present[i] = true
		}
	}
	cues := c.cues(kinds, parties)
	logOdds := c.sum(cues)
	all, others := c.row(countCue(len(kinds))), c.row(countCue(len(kinds)-1))
	var misses [modelledKinds]float32
	var missed []int
	for i := range len(c.place) {
		count := all
		if present[i] {
			count = others
		}
		misses[i] = is(present[i]) - float32(1/(1+math.Exp(-float64(logOdds[i]+count.logOdds[i]))))
		if misses[i]*misses[i] > 1e-4 { // most kinds are rightly thought absent, and need no step
			missed = append(missed, i)
			count.step(i, misses[i])
		}
	}
	for _, cue := range cues {
		row, itself := c.row(cue), -1
		if cue.what == hasKind {
			itself = c.place[cue.number]
		}
		for _, i := range missed {
			if i != itself {
				row.step(i, misses[i])
			}
		}
	}
}

func (e *effects) step(kind int, miss float32) {
	e.squares[kind] += miss * miss
	e.logOdds[kind] += companyRate * miss / float32(math.Sqrt(float64(e.squares[kind]+1)))
}

// expectation is what the company of an offer's jobs says of the kinds that it lacks.
type expectation struct {
	place   map[int32]int
	logOdds [modelledKinds]float32 // of the offer with a kind against the offer without
	logJobs float64                // ln of the number of jobs, with the missing one
	logAll  float64                // ln of the sum of those odds, and of the odds that nothing is missing
}

func (c *company) expect(b *ballot) *expectation {
	e := &expectation{place: c.place, logOdds: c.sum(append(c.cues(b.kinds, &b.parties), countCue(len(b.kinds))))}
	var present []int
	for _, kind := range b.kinds {
		if i, modelled := c.place[kind]; modelled {
			present = append(present, i)
		}
	}
	sum := float64(len(b.kinds) + 1) // any one of that many jobs could have been the forgotten one
	for i := range len(c.place) {
		if e.logOdds[i] = min(max(e.logOdds[i], -8), 8); !slices.Contains(present, i) {
			sum += math.Exp(float64(e.logOdds[i]))
		}
	}
	e.logJobs, e.logAll = math.Log(float64(len(b.kinds)+1)), math.Log(sum)
	return e
}

// of returns a kind's log odds by itself, and against all other explanations. A kind that is too
// rare to be modelled gets the fallback.
func (e *expectation) of(kind int32, fallback float64) (alone, against float64) {
	i, modelled := e.place[kind]
	if !modelled {
		return fallback, fallback
	}
	alone = float64(e.logOdds[i])
	share := math.Exp(alone - e.logAll)
	return alone, math.Log((share + 0.01) / (1.01 - share))
}
