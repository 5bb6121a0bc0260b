package forgotten

import (
	"math"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
)

// What a past project's vote depends on.
const (
	lacking      = iota // how many of the offer's jobs it lacks
	lackingAny          // whether it lacks any
	extra               // ln of how many further jobs it has
	extraNone           // whether it has none
	sameLead            // whether it has the offer's lead
	sameCustomer        // or customer
	sameBoth            // or both
	age                 // ln(1 + months)
	similarity          // by Equation 1
	hoursApart          // how far its estimates for the shared jobs are from the lead's own hours
	traitCount
)

// voteWeights turn a voter's traits into the logarithm of its weight.
type voteWeights [traitCount]float32

// usualWeights choose the voters, and are where learning starts.
var usualWeights = voteWeights{
	lacking: -1, lackingAny: -1, extra: -2, sameLead: 1.2, sameCustomer: 0.5, age: -0.7, similarity: 4, hoursApart: -1,
}

const (
	mostVoters = 80
	// A project with more jobs than this is a collection of tickets, and no pattern for an offer.
	largestVoter = 300
)

// ballot is a question to history: what does an offer with these jobs lack?
type ballot struct {
	kinds      []int32   // distinct and ascending
	hours      []float32 // for each kind, ln own hours; NaN without
	parties    corpus.Parties
	day        history.Date
	similarity func(project int32) float32
	// The projects that may vote are numbered from first up to end, and pass the test.
	first, end int32
	may        func(project int32) bool
}

type voter struct {
	project int32
	traits  [traitCount]float32
	extras  []int32 // the kinds that it has and the offer lacks
	weight  float32 // the weights of all voters sum to 1
}

// logs are ln(1) to ln(256); more than that makes no difference to a vote.
// Every project needs two for every offer, and BenchmarkLogOf shows what math.Log would cost.
var logs = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(math.Log(float64(i + 1)))
	}
	return table
}()

func logOf(n int) float32 { return logs[min(max(n, 1), len(logs))-1] }

func is(condition bool) float32 {
	var one int32
	if condition {
		one = 1
	}
	return float32(one)
}

// voters returns the past projects that are most nearly the offer plus one job.
func (m *Model) voters(b *ballot) []voter {
	shared := make([]uint16, b.end-b.first)
	for _, kind := range b.kinds {
		having := m.having.Of(kind)
		from, _ := slices.BinarySearch(having, b.first)
		to, _ := slices.BinarySearch(having, b.end)
		for _, project := range having[from:to] {
			shared[project-b.first]++
		}
	}
	best := corpus.NewTopK(mostVoters)
	var traits [traitCount]float32
	for project := b.end - 1; project >= b.first; project-- {
		common := int(shared[project-b.first])
		if best.Admits(m.bestCase(b, project, common)) && b.may(project) && m.canVote(project) {
			m.describe(&traits, b, project, common)
			best.Add(project, usualWeights.dot(&traits))
		}
	}
	chosen := best.Sorted()
	voters := make([]voter, len(chosen))
	for i, project := range chosen {
		v := &voters[i]
		v.project = project.Number
		m.describe(&v.traits, b, v.project, int(shared[v.project-b.first]))
		m.compareJobs(v, b)
	}
	return voters
}

// bestCase is the most that a project could score. Its jobs and its age alone rule out most projects.
func (m *Model) bestCase(b *ballot, project int32, shared int) float32 {
	w := &usualWeights
	return w[lacking]*float32(len(b.kinds)-shared) + w[extra]*b.surplus(len(m.kinds.Of(project))-shared) + w[age]*m.age(b, project) +
		w[sameLead] + w[sameCustomer] + w[similarity]
}

func (m *Model) canVote(project int32) bool {
	first, end := m.corpus.Jobs(project)
	return end > first && end-first <= largestVoter
}

// surplus measures a project's further jobs. Against an offer that is barely begun, they say nothing.
func (b *ballot) surplus(further int) float32 {
	return logOf(further) * float32(min(len(b.kinds), 2)) / 2
}

func (m *Model) age(b *ballot, project int32) float32 {
	return logOf(1 + int(b.day-m.corpus.Timeline.Days[project])/30)
}

func (m *Model) describe(traits *[traitCount]float32, b *ballot, project int32, shared int) {
	c, further := m.corpus, len(m.kinds.Of(project))-shared
	traits[lacking], traits[lackingAny] = float32(len(b.kinds)-shared), is(shared < len(b.kinds))
	traits[extra], traits[extraNone] = b.surplus(further), is(further == 0)
	traits[sameLead] = is(b.parties.Lead > corpus.Blank && b.parties.Lead == c.Lead.Of[project])
	traits[sameCustomer] = is(b.parties.Customer > corpus.Blank && b.parties.Customer == c.Customer.Of[project])
	traits[sameBoth] = traits[sameLead] * traits[sameCustomer]
	traits[age], traits[similarity] = m.age(b, project), b.similarity(project)
}

// compareJobs lists a voter's further jobs, and compares the hours of the others.
func (m *Model) compareJobs(v *voter, b *ballot) {
	for _, kind := range m.kinds.Of(v.project) {
		if _, found := slices.BinarySearch(b.kinds, kind); !found {
			v.extras = append(v.extras, kind)
		}
	}
	apart, compared := float32(0.5), float32(1)
	for job, end := m.corpus.Jobs(v.project); job < end; job++ {
		if i, found := slices.BinarySearch(b.kinds, m.kindOfJob(job)); found {
			if distance := b.hours[i] - logHours(m.corpus.Job(job).Estimated); !math.IsNaN(float64(distance)) {
				apart, compared = apart+min(max(distance, -distance), 1), compared+1
			}
		}
	}
	v.traits[hoursApart] = apart / compared
}

func logHours(hours history.Hours) float32 {
	if !hours.Positive() {
		return float32(math.NaN())
	}
	return float32(math.Log(hours.Value))
}

func (w *voteWeights) dot(traits *[traitCount]float32) (sum float32) {
	for i, weight := range w {
		sum += weight * traits[i]
	}
	return sum
}

// weigh sets the voters' weights, by the softmax of their traits.
func (w *voteWeights) weigh(voters []voter) {
	highest, sum := float32(math.Inf(-1)), float32(0)
	for i := range voters {
		voters[i].weight = w.dot(&voters[i].traits)
		highest = max(highest, voters[i].weight)
	}
	for i := range voters {
		voters[i].weight = float32(math.Exp(float64(max(voters[i].weight-highest, -30))))
		sum += voters[i].weight
	}
	for i := range voters {
		voters[i].weight /= sum
	}
}
