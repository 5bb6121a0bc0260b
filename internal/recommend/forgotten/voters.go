package forgotten

import (
	"math"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/service"
	"precedent/internal/similar"
	"precedent/internal/stats"
)

// What a past project's vote depends on.
const (
	lacking       = iota // how many of the offer's jobs it lacks
	lackingAny           // whether it lacks any
	extra                // ln of how many further jobs it has
	extraNone            // whether it has none
	sameLead             // whether it has the offer's lead
	sameCustomer         // or customer
	sameBoth             // or both
	age                  // ln(1 + months)
	similarity           // by Equation 1
	hoursDistance        // how far its estimates for the shared jobs are from the lead's own hours
	featureCount
)

// voteWeights turn a voter's features into the logarithm of its weight.
type voteWeights [featureCount]float32

// priorWeights choose the voters, and are where learning starts.
var priorWeights = voteWeights{
	lacking: -1, lackingAny: -1, extra: -2, sameLead: 1.2, sameCustomer: 0.5,
	age: -0.7, similarity: 4, hoursDistance: -1,
}

const (
	mostVoters = 80
	// A project with more jobs than this is a collection of tickets, and no pattern for an offer.
	largestVoter = 300
)

// query is a question to history: what does an offer with these jobs lack?
type query struct {
	services []service.ID // distinct and ascending
	hours    []float32    // for each service, ln own hours; NaN without
	labels   corpus.Labels
	day      history.Date
	ranking  *similar.Ranking
	// The projects that may vote are numbered from first up to end, and eligible.
	first, end  int32
	eligible    func(project int32) bool
	ignoredJobs map[int32]bool
}

// add takes in one of the offer's jobs, unless history does not know its service.
func (q *query) add(id service.ID, own history.Hours) {
	if i, found := slices.BinarySearch(q.services, id); !found && id.Known() {
		q.services = slices.Insert(q.services, i, id)
		q.hours = slices.Insert(q.hours, i, logHours(own))
	}
}

// voter is a past project among the nearest to a query.
type voter struct {
	project  int32
	features [featureCount]float32
	extras   []service.ID // the services that it has and the offer lacks
	weight   float32      // the weights of all voters sum to 1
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

func oneIf(condition bool) float32 {
	var one int32
	if condition {
		one = 1
	}
	return float32(one)
}

// voters returns the past projects that are most nearly the offer plus one job.
func (m *Model) voters(q *query) []voter {
	buffer := m.counts.Get().(*[]uint16)
	defer m.counts.Put(buffer)
	shared := m.countShared(buffer, q)
	chosen, services := m.nearest(q, shared, 0).Best(), 0
	for _, project := range chosen {
		services += len(m.services.OfProject(project.Number))
	}
	voters, extras := make([]voter, len(chosen)), make([]service.ID, 0, services)
	for i, project := range chosen {
		v := &voters[i]
		v.project = project.Number
		m.describe(&v.features, q, v.project, int(shared[v.project-q.first]))
		v.features[similarity] = q.ranking.Score(v.project)
		v.features[hoursDistance] = m.compareHours(q, v.project)
		first := len(extras)
		extras = m.appendExtras(extras, q, v.project)
		v.extras = slices.Clip(extras[first:])
	}
	return voters
}

// countShared returns how many of a query's services each project has, from its first on.
func (m *Model) countShared(buffer *[]uint16, q *query) []uint16 {
	*buffer = append((*buffer)[:0], make([]uint16, q.end-q.first)...)
	shared := *buffer
	for _, id := range q.services {
		having := m.services.Projects(id)
		from, _ := slices.BinarySearch(having, q.first)
		until, _ := slices.BinarySearch(having, q.end)
		for _, project := range having[from:until] {
			shared[project-q.first]++
		}
	}
	return shared
}

// rounding is more than single precision can move a voter's score by.
const rounding = 1e-3

// nearest chooses the voters, and those within a margin of them. A project is looked at only for as long as it could
// be chosen if all else about it were at its best.
func (m *Model) nearest(q *query, shared []uint16, margin float32) *corpus.Contenders {
	only, count := q.ranking.Only(), len(shared)
	if only != nil {
		count = len(only)
	}
	best, w := corpus.NewContenders(mostVoters, margin), &priorWeights
	atBest := w[sameLead] + w[sameCustomer] + w[similarity] + rounding
	fewestShared := 0 // only rises, because the projects get older and the voters better
	var features [featureCount]float32
	for i := count - 1; i >= 0; i-- {
		project := q.first + int32(i)
		if only != nil {
			project = only[i]
		}
		common := int(shared[project-q.first])
		if common < fewestShared {
			continue
		}
		lacks := float32(len(q.services) - common)
		bound := w[lacking]*lacks + w[lackingAny]*oneIf(lacks > 0) + w[age]*m.age(q, project) + atBest
		if !best.Admits(bound) {
			fewestShared = common + 1
			continue
		}
		if !best.Admits(bound + w[extra]*q.surplus(len(m.services.OfProject(project))-common)) {
			continue
		}
		m.describe(&features, q, project, common)
		score := w.dot(&features)
		if best.Admits(score+w[similarity]+rounding) && q.eligible(project) && m.canVote(project) {
			best.Add(project, score+w[similarity]*q.ranking.Score(project))
		}
	}
	return best
}

func (m *Model) canVote(project int32) bool {
	first, end := m.corpus.Jobs(project)
	return end > first && end-first <= largestVoter
}

// surplus is ln of a project's further jobs. It counts half against an offer of one job, and not against an empty one.
func (q *query) surplus(further int) float32 {
	return logOf(further) * float32(min(len(q.services), 2)) / 2
}

func (m *Model) age(q *query, project int32) float32 {
	return logOf(1 + int(q.day-m.corpus.Timeline.Days[project])/30)
}

// describe fills in the features that take little work: all but the similarity and the hours.
func (m *Model) describe(features *[featureCount]float32, q *query, project int32, shared int) {
	c, further := m.corpus, len(m.services.OfProject(project))-shared
	features[lacking] = float32(len(q.services) - shared)
	features[lackingAny] = oneIf(shared < len(q.services))
	features[extra] = q.surplus(further)
	features[extraNone] = oneIf(further == 0)
	features[sameLead] = oneIf(q.labels.Lead > history.Blank && q.labels.Lead == c.Lead.Of[project])
	features[sameCustomer] = oneIf(q.labels.Customer > history.Blank && q.labels.Customer == c.Customer.Of[project])
	features[sameBoth] = features[sameLead] * features[sameCustomer]
	features[age] = m.age(q, project)
}

// appendExtras lists the services that a project has and the query lacks.
func (m *Model) appendExtras(to []service.ID, q *query, project int32) []service.ID {
	for _, id := range m.services.OfProject(project) {
		if _, found := slices.BinarySearch(q.services, id); !found && !m.ignoresAll(q, project, id) {
			to = append(to, id)
		}
	}
	return to
}

// compareHours returns the mean of min(|ln(own / estimated)|, 1) over the shared jobs, after one imagined job at 0.5.
func (m *Model) compareHours(q *query, project int32) float32 {
	sum, compared := float32(0.5), float32(1)
	for job, end := m.corpus.Jobs(project); job < end; job++ {
		i, found := slices.BinarySearch(q.services, m.services.OfJob(job))
		if !found {
			continue
		}
		if distance := q.hours[i] - m.logEstimates[job]; !math.IsNaN(float64(distance)) {
			sum += min(max(distance, -distance), 1)
			compared++
		}
	}
	return sum / compared
}

// ignoresAll reports whether a query ignores every job of a service in a project.
func (m *Model) ignoresAll(q *query, project int32, id service.ID) bool {
	for job, end := m.corpus.Jobs(project); job < end; job++ {
		if len(q.ignoredJobs) == 0 || m.services.OfJob(job) == id && !q.ignoredJobs[job] {
			return false
		}
	}
	return true
}

func logHours(hours history.Hours) float32 {
	if !hours.Positive() {
		return float32(math.NaN())
	}
	return float32(math.Log(hours.Value))
}

func (w *voteWeights) dot(features *[featureCount]float32) (sum float32) {
	for i, weight := range w {
		sum += weight * features[i]
	}
	return sum
}

// weigh sets the voters' weights, by the softmax of their features.
func (w *voteWeights) weigh(voters []voter) {
	highest, sum := float32(math.Inf(-1)), float32(0)
	for i := range voters {
		voters[i].weight = w.dot(&voters[i].features)
		highest = max(highest, voters[i].weight)
	}
	for i := range voters {
		voters[i].weight = stats.Exp32(float64(max(voters[i].weight-highest, -30)))
		sum += voters[i].weight
	}
	for i := range voters {
		voters[i].weight /= sum
	}
}
