package forgotten

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"precedent/internal/learn"
	"precedent/internal/service"
	"precedent/internal/similar"
	"precedent/internal/stats"
)

const (
	trialProjects = 400 // the newest projects, which are asked about as if they were offers
	fewestJobs    = 3   // in such a project
	mostJobs      = 60
	voterWindow   = 2000 // how many projects before each may vote

	manyHiddenWeight = 0.2 // of a trial with several jobs hidden, against 1 for none or one
	replays          = 2   // earlier projects that the cooccurrence model learns from again with each new one

	falseAlarms  = 0.15 // the share of complete offers that may raise a job
	priorShift   = 0.6  // what is usually added to the log odds to reach that share
	fewestToTune = 30   // complete offers that it takes to measure that share
)

// trial is a past project with some of its jobs hidden, and the projects that would have voted on it.
type trial struct {
	voters    []voter
	predicted *prediction
	hidden    []service.ID
	weight    float64
}

// learn replays the newest projects, complete and with jobs hidden, to find out in this firm
// how to weigh the voters, and what probability a share of the votes amounts to.
func (m *Model) learn(ctx context.Context, index *similar.Index, weights similar.Weights) error {
	var trials []trial
	var finished []int32
	random, firstTrial := rand.New(rand.NewPCG(1, 1)), m.firstTrial()
	m.corpus.Timeline.Replay(func(p int32) {
		if p < firstTrial || !m.suitsTrial(p) || ctx.Err() != nil {
			return
		}
		services := slices.Clone(m.services.OfProject(p))
		random.Shuffle(len(services), func(i, j int) { services[i], services[j] = services[j], services[i] })
		byProject := m.rankBefore(p, index, weights)
		defer byProject.Release()
		try := func(hidden int, weight float64) {
			q := m.pastQuery(p, services[:hidden], byProject)
			defer q.ranking.Release()
			trials = append(trials, trial{m.voters(q), m.cooccurrence.predict(q), services[:hidden], weight})
		}
		try(0, 1)
		try(1, 1)
		if p%2 == 0 {
			try(2+random.IntN(len(services)-1), manyHiddenWeight)
		}
	}, func(p int32) {
		if p < firstTrial-voterWindow || len(m.services.OfProject(p)) < 2 {
			return
		}
		finished = append(finished, p)
		for range replays {
			m.learnCooccurrence(finished[random.IntN(len(finished))])
		}
		m.learnCooccurrence(p)
	})
	m.weights = learnWeights(trials, random)
	m.classifier = learnClassifier(trials, &m.weights)
	return ctx.Err()
}

func (m *Model) learnCooccurrence(project int32) {
	labels := m.corpus.LabelsOf(project)
	m.cooccurrence.learn(m.services.OfProject(project), &labels)
}

func (m *Model) suitsTrial(project int32) bool {
	jobs := len(m.services.OfProject(project))
	return jobs >= fewestJobs && jobs <= mostJobs
}

func (m *Model) firstTrial() int32 {
	p, count := int32(len(m.corpus.Projects)), 0
	for p > 0 && count < trialProjects {
		p--
		if m.suitsTrial(p) {
			count++
		}
	}
	return p
}

// rankBefore ranks the projects that may vote on a past one, by all but its jobs and its size.
func (m *Model) rankBefore(p int32, index *similar.Index, weights similar.Weights) *similar.Ranking {
	project := m.corpus.Projects[p]
	return index.RankAmong(similar.Query{
		Title: project.Title, Customer: project.Customer, Contact: project.Contact, Lead: project.Lead,
		Date: m.corpus.Timeline.Days[p], Attributes: project.Attributes,
	}, weights, max(p-voterWindow, 0), p)
}

func (m *Model) pastQuery(p int32, hidden []service.ID, byProject *similar.Ranking) *query {
	c := m.corpus
	q := &query{
		labels: c.LabelsOf(p), day: c.Timeline.Days[p], first: max(p-voterWindow, 0), end: p,
		eligible: func(voter int32) bool { return c.Timeline.KnownBefore(voter, p) },
	}
	var titles []string
	size := 0.0
	for number, end := c.Jobs(p); number < end; number++ {
		if id, job := m.services.OfJob(number), c.Job(number); !slices.Contains(hidden, id) {
			q.add(id, job.Estimated)
			titles, size = append(titles, job.Title), size+job.Estimated.Or(job.Actual).Value
		}
	}
	q.ranking = byProject.WithWork(titles, size)
	return q
}

// learnWeights raises the likelihood that a voter, drawn by weight, names a hidden job or rightly
// names none. It takes Adagrad steps from the prior weights.
func learnWeights(trials []trial, random *rand.Rand) voteWeights {
	const rounds, rate = 4, 0.1
	weights := priorWeights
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

// gradient is that of ln(smoothing + Σ weight·precision) over the voters.
func (t *trial) gradient(weights *voteWeights) (gradient voteWeights) {
	const smoothing = 0.01 // keeps a trial that no voter could get right from counting
	weights.weigh(t.voters)
	precisions, likelihood := make([]float32, len(t.voters)), float32(0)
	for i := range t.voters {
		precisions[i] = t.precision(&t.voters[i])
		likelihood += t.voters[i].weight * precisions[i]
	}
	for i := range t.voters {
		v := &t.voters[i]
		factor := float32(t.weight) * v.weight * (precisions[i] - likelihood) / (likelihood + smoothing)
		for feature, value := range v.features {
			gradient[feature] += factor * value
		}
	}
	return gradient
}

// precision is the share of a voter's further jobs that are hidden ones.
func (t *trial) precision(v *voter) float32 {
	if len(v.extras) == 0 {
		return oneIf(len(t.hidden) == 0)
	}
	var hits float32
	for _, id := range v.extras {
		hits += oneIf(slices.Contains(t.hidden, id))
	}
	return hits / float32(len(v.extras))
}

// learnClassifier fits the probability that a candidate is missing. That depends on how often offers are
// incomplete, which history cannot show; the odds are set, within bounds, so that few complete offers raise a job.
func learnClassifier(trials []trial, weights *voteWeights) learn.Logistic {
	var cases []learn.Case
	var complete [][]candidate
	for _, t := range trials {
		weights.weigh(t.voters)
		counted := candidates(t.voters, t.predicted, func(service.ID) bool { return false })
		for _, c := range counted {
			hidden := slices.Contains(t.hidden, c.service)
			cases = append(cases, learn.Case{Features: c.features, Positive: hidden, Weight: t.weight})
		}
		if len(t.hidden) == 0 {
			complete = append(complete, counted)
		}
	}
	classifier := learn.FitLogistic(cases, priorClassifier, 5)
	highest := make([]float64, len(complete))
	for i, counted := range complete {
		for _, c := range counted {
			highest[i] = max(highest[i], classifier.Probability(c.features))
		}
	}
	if len(complete) >= fewestToTune {
		// The shift that puts the threshold at a probability of ½ is −logit(threshold). A few hundred trials
		// measure it only roughly, so it is bounded and averaged with the prior.
		threshold := stats.Quantile(stats.Sorted(highest), 1-falseAlarms)
		shift := min(max(math.Log((1-threshold)/threshold), -1), 1)
		classifier[0] += (shift + priorShift) / 2
	}
	return classifier
}
