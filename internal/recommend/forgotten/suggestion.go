package forgotten

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/service"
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

// suggest presents a service. Voters are in order of weight. A job is raised only if at least
// half of the voters counted had it, so that the count shown never contradicts the advice.
func (m *Model) suggest(id service.ID, probability float64, voters []voter) Suggestion {
	s := m.countAmong(id, voters, usualCount(id, voters))
	probability = max(probability, probabilityFloor(len(s.Having), s.Voters))
	if probability >= RaiseFrom && 2*len(s.Having) < s.Voters {
		if count := favourableCount(id, voters[:min(len(voters), mostCounted)]); count > 0 {
			s = m.countAmong(id, voters, count)
		} else {
			probability = RaiseFrom - 0.01/probability // just short of it, and still in order
		}
	}
	s.Probability = probability
	s.Title, s.Type = m.commonestName(id, voters)
	return s
}

// usualCount is how many voters are counted: more than usual if none of those had the service.
func usualCount(id service.ID, voters []voter) int {
	weight, found := float32(0), false
	for count, v := range voters {
		if found && count >= fewestCounted && (count >= mostCounted || weight >= countedWeight) {
			return count
		}
		weight += v.weight
		found = found || slices.Contains(v.extras, id)
	}
	return len(voters)
}

// favourableCount is the most of the heaviest voters of which half had the service, or 0.
func favourableCount(id service.ID, voters []voter) (count int) {
	having := 0
	for i, v := range voters {
		if slices.Contains(v.extras, id) {
			having++
		}
		if 2*having > i {
			count = i + 1
		}
	}
	return count
}

func (m *Model) countAmong(id service.ID, voters []voter, count int) Suggestion {
	s := Suggestion{Voters: count}
	for _, v := range voters[:count] {
		if slices.Contains(v.extras, id) {
			s.Having = append(s.Having, m.corpus.Projects[v.project])
		}
	}
	return s
}

// probabilityFloor is the least probability of a job that so many of the voters counted had: a history in which
// a job was often forgotten must not teach that it is not needed. It reaches ½ at about three voters in four.
//
//	1 / (1 + (evenOdds / odds)²),  odds = (having + ½) / (voters − having + ½)
func probabilityFloor(having, voters int) float64 {
	const evenOdds = 2.8
	odds := (float64(having) + 0.5) / (float64(voters-having) + 0.5)
	return 1 / (1 + (evenOdds/odds)*(evenOdds/odds))
}

// commonestName returns the title and type under which the voters, by weight, mostly had a service.
func (m *Model) commonestName(id service.ID, voters []voter) (title, jobType string) {
	c, most, commonest := m.corpus, float32(0), int32(0)
	weights := map[[2]int32]float32{}
	for _, v := range voters {
		if !slices.Contains(v.extras, id) {
			continue
		}
		job, _ := c.Jobs(v.project)
		for m.services.OfJob(job) != id {
			job++
		}
		name := [2]int32{c.JobTitle.Of[job], c.JobType.Of[job]}
		weights[name] += v.weight
		if weights[name] > most {
			commonest, most = job, weights[name]
		}
	}
	return service.WithoutQuantity(c.Job(commonest).Title), c.Job(commonest).Type
}

// discount is a factor on the probabilities. It is 1, or too little to raise any job if there are
// few voters or the heaviest have nothing to do with the offer.
func (q *query) discount(voters []voter) float64 {
	const weak, fewestVoters = 0.4, 5
	related := func(v voter) bool { return int(v.features[lacking]) < len(q.services) || q.ranking.Close(v.project) }
	if len(voters) < fewestVoters || !slices.ContainsFunc(voters[:min(len(voters), fewestCounted)], related) {
		return weak
	}
	return 1
}
