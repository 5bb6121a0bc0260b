package forgotten

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"precedent/internal/learn"
	"precedent/internal/similar"
	"precedent/internal/stats"
)

const (
	trialProjects = 400 // the newest projects, which are asked about as if they were offers
	fewestJobs    = 3   // in such a project
	mostJobs      = 60
	trialReach    = 2000 // how many projects before each may vote

	sketchWeight = 0.2 // of a trial with several jobs hidden, against 1 for none or one
	revisits     = 2   // earlier projects that the company model learns from again with each new one

	falseAlarms  = 0.15 // the share of complete offers that may raise a job
	usualShift   = 0.6  // what is usually added to the log odds to reach that share
	fewestToTune = 30   // complete offers that it takes to measure that share
)

// trial is a past project with some of its jobs hidden, and the projects that would have voted on it.
type trial struct {
	voters   []voter
	expected *expectation
	hidden   []int32
	weight   float64
}

// learn replays the newest projects, complete and with jobs hidden, to find out in this firm
// whose votes to trust and how sure a share of the votes makes a job.
func (m *Model) learn(ctx context.Context, index *similar.Index, weights similar.Weights) error {
	var trials []trial
	var finished []int32
	random, firstTrial := rand.New(rand.NewPCG(1, 1)), m.firstTrial()
	m.corpus.Timeline.Replay(func(p int32) {
		if p < firstTrial || !m.triable(p) || ctx.Err() != nil {
			return
		}
		kinds := slices.Clone(m.kinds.Of(p))
		random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		try := func(hidden int, weight float64) {
			b := m.pastBallot(p, kinds[:hidden], index, weights)
			trials = append(trials, trial{m.voters(b), m.company.expect(b), kinds[:hidden], weight})
		}
		try(0, 1)
		try(1, 1)
		if p%2 == 0 {
			try(2+random.IntN(len(kinds)-1), sketchWeight)
		}
	}, func(p int32) {
		if p < firstTrial-trialReach || len(m.kinds.Of(p)) < 2 {
			return
		}
		finished = append(finished, p)
		for range revisits {
			m.learnCompany(finished[random.IntN(len(finished))])
		}
		m.learnCompany(p)
	})
	m.weights = learnWeights(trials, random)
	m.judge = learnJudge(trials, &m.weights)
	return ctx.Err()
}

func (m *Model) learnCompany(project int32) {
	parties := m.corpus.PartiesOf(project)
	m.company.learn(m.kinds.Of(project), &parties)
}

func (m *Model) triable(project int32) bool {
	jobs := len(m.kinds.Of(project))
	return jobs >= fewestJobs && jobs <= mostJobs
}

func (m *Model) firstTrial() int32 {
	p, count := int32(len(m.corpus.Projects)), 0
	for p > 0 && count < trialProjects {
		if p--; m.triable(p) {
			count++
		}
	}
	return p
}

func (m *Model) pastBallot(p int32, hidden []int32, index *similar.Index, weights similar.Weights) *ballot {
	c, project := m.corpus, m.corpus.Projects[p]
	b := &ballot{
		parties: c.PartiesOf(p), day: c.Timeline.Days[p], first: max(p-trialReach, 0), end: p,
		may: func(voter int32) bool { return c.Timeline.KnownBefore(voter, p) },
	}
	query := similar.Query{
		Title: project.Title, Customer: project.Customer, Contact: project.Contact, Lead: project.Lead,
		Date: b.day, Attributes: project.Attributes,
	}
	for number, end := c.Jobs(p); number < end; number++ {
		if kind, job := m.kindOfJob(number), c.Job(number); !slices.Contains(hidden, kind) {
			b.add(kind, job.Estimated)
			query.Jobs, query.Size = append(query.Jobs, job.Title), query.Size+job.Estimated.Or(job.Actual).Value
		}
	}
	b.similarity = index.ScoreAmong(query, weights, b.first, b.end)
	return b
}

// learnWeights raises the likelihood that a voter, drawn by weight, names a hidden job or rightly
// names none. It takes Adagrad steps from the usual weights.
func learnWeights(trials []trial, random *rand.Rand) voteWeights {
	const rounds, rate = 4, 0.1
	weights := usualWeights
	var squares voteWeights
	for range rounds {
		for _, t := range random.Perm(len(trials)) {
			for i, slope := range trials[t].gradient(&weights) {
				squares[i] += slope * slope
				weights[i] += rate * slope / float32(math.Sqrt(float64(squares[i]+0.1)))
			}
		}
	}
	return weights
}

// gradient is that of ln(slip + Σ weight·right) over the voters.
func (t *trial) gradient(weights *voteWeights) (gradient voteWeights) {
	const slip = 0.01 // keeps a trial that no voter could get right from counting
	weights.weigh(t.voters)
	rights, likelihood := make([]float32, len(t.voters)), float32(0)
	for i := range t.voters {
		rights[i] = t.right(&t.voters[i])
		likelihood += t.voters[i].weight * rights[i]
	}
	for i := range t.voters {
		v := &t.voters[i]
		pull := float32(t.weight) * v.weight * (rights[i] - likelihood) / (likelihood + slip)
		for trait, value := range v.traits {
			gradient[trait] += pull * value
		}
	}
	return gradient
}

// right is the share of a voter's further jobs that are hidden ones.
func (t *trial) right(v *voter) float32 {
	if len(v.extras) == 0 {
		return is(len(t.hidden) == 0)
	}
	var hits float32
	for _, kind := range v.extras {
		hits += is(slices.Contains(t.hidden, kind))
	}
	return hits / float32(len(v.extras))
}

// learnJudge fits the probability that a candidate is missing. That depends on how often offers are
// incomplete, which history cannot show; the odds are set, within bounds, so that few complete offers raise a job.
func learnJudge(trials []trial, weights *voteWeights) learn.Logistic {
	var cases []learn.Case
	var complete [][]candidate
	for _, t := range trials {
		weights.weigh(t.voters)
		counted := count(t.voters, t.expected, func(int32) bool { return false })
		for _, c := range counted {
			cases = append(cases, learn.Case{Features: c.features, Happened: slices.Contains(t.hidden, c.kind), Weight: t.weight})
		}
		if len(t.hidden) == 0 {
			complete = append(complete, counted)
		}
	}
	judge := learn.FitLogistic(cases, usualJudge, 5)
	highest := make([]float64, len(complete))
	for i, counted := range complete {
		for _, c := range counted {
			highest[i] = max(highest[i], judge.Chance(c.features))
		}
	}
	if len(complete) >= fewestToTune {
		// A few hundred trials measure the shift only roughly, so it is met half way.
		alarm := stats.Quantile(stats.Sorted(highest), 1-falseAlarms)
		judge[0] += (min(max(math.Log((1-alarm)/alarm), -1), 1) + usualShift) / 2
	}
	return judge
}
