package forgotten

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/similar"
)

// RaiseFrom is the probability from which a missing job is brought to the lead's attention.
const RaiseFrom = 0.5

// Suggestion is a job that the offer may lack.
type Suggestion struct {
	Title, Type string
	Probability float64
	Having      []*history.Project // those of the heaviest voters that had it
	Voters      int                // how many heaviest voters are counted
	Overlaps    string             // the title of a present job that covers part of it, if any
}

// The voters that are counted are the heaviest, until they hold most of the weight.
const (
	fewestCounted = 7
	mostCounted   = 12
	countedWeight = 0.8
)

// suggest presents a kind of job. Voters are in order of weight. A job is raised only if at least
// half of the voters counted had it, so that the count shown never contradicts the advice.
func (m *Model) suggest(kind int32, probability float64, voters []voter) Suggestion {
	s := m.tally(kind, voters, usualCount(kind, voters))
	probability = max(probability, plainChance(len(s.Having), s.Voters))
	if probability >= RaiseFrom && 2*len(s.Having) < s.Voters {
		if count := favourableCount(kind, voters[:min(len(voters), mostCounted)]); count > 0 {
			s = m.tally(kind, voters, count)
		} else {
			probability = RaiseFrom - 0.01/probability // just short of it, and still in order
		}
	}
	s.Probability = probability
	s.Title, s.Type = m.commonestName(kind, voters)
	return s
}

// usualCount is how many voters are counted: more than usual if none of those had the kind.
func usualCount(kind int32, voters []voter) int {
	heard, found := float32(0), false
	for count, v := range voters {
		if found && count >= fewestCounted && (count >= mostCounted || heard >= countedWeight) {
			return count
		}
		heard, found = heard+v.weight, found || slices.Contains(v.extras, kind)
	}
	return len(voters)
}

// favourableCount is the most of the heaviest voters of which half had the kind, or 0.
func favourableCount(kind int32, voters []voter) (count int) {
	having := 0
	for i, v := range voters {
		if having += int(is(slices.Contains(v.extras, kind))); 2*having > i {
			count = i + 1
		}
	}
	return count
}

func (m *Model) tally(kind int32, voters []voter, count int) Suggestion {
	s := Suggestion{Voters: count}
	for _, v := range voters[:count] {
		if slices.Contains(v.extras, kind) {
			s.Having = append(s.Having, m.corpus.Projects[v.project])
		}
	}
	return s
}

// plainChance is the least probability of a job that so many of the voters counted had. It reaches a
// half at about three in four: a history in which a job was often forgotten must not teach that it is not needed.
func plainChance(having, voters int) float64 {
	const even = 2.8
	odds := (float64(having) + 0.5) / (float64(voters-having) + 0.5)
	return 1 / (1 + (even/odds)*(even/odds))
}

// commonestName returns the title and type under which the voters, by weight, mostly had a kind.
func (m *Model) commonestName(kind int32, voters []voter) (title, jobType string) {
	c, most := m.corpus, float32(0)
	weights := map[[2]int32]float32{}
	for _, v := range voters {
		if !slices.Contains(v.extras, kind) {
			continue
		}
		job, _ := c.Jobs(v.project)
		for m.kindOfJob(job) != kind {
			job++
		}
		name := [2]int32{c.JobTitle.Of[job], c.JobType.Of[job]}
		if weights[name] += v.weight; weights[name] > most {
			title, jobType, most = c.Job(job).Title, c.Job(job).Type, weights[name]
		}
	}
	return title, jobType
}

// trust is 1, or too little to raise any job if there are few voters or the heaviest have nothing to do with the offer.
func (b *ballot) trust(voters []voter, ranking *similar.Ranking) float64 {
	const weak, fewestVoters = 0.4, 5
	related := func(v voter) bool { return int(v.traits[lacking]) < len(b.kinds) || ranking.Close(v.project) }
	if len(voters) < fewestVoters || !slices.ContainsFunc(voters[:min(len(voters), fewestCounted)], related) {
		return weak
	}
	return 1
}
