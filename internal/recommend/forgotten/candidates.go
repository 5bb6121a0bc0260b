package forgotten

import (
	"math"

	"precedent/internal/corpus"
	"precedent/internal/learn"
	"precedent/internal/service"
)

// mostCandidates is how many of the services with the most votes are classified.
const mostCandidates = 10

// singleVoterShare is the share of the weight that a service needs if only one voter had it.
const singleVoterShare = 0.15

// candidate is a service that voters had, described for the classifier.
type candidate struct {
	service  service.ID
	features []float64
}

// priorClassifier is where learning starts. Its features are an intercept, the log odds of the vote,
// the two log odds of the cooccurrence model, and the centred logarithm of the number of jobs.
var priorClassifier = learn.Logistic{0, 0.7, 0, 0.3, 0}

// support is the votes for one service.
type support struct {
	service service.ID
	share   float32
	voters  int
}

// candidates returns the services that have the largest shares of the voters' weight.
func candidates(voters []voter, predicted *prediction, excluded func(service.ID) bool) []candidate {
	supports := countVotes(voters)
	best := corpus.NewTopK(mostCandidates)
	for i, s := range supports {
		if (s.voters > 1 || s.share >= singleVoterShare) && best.Admits(s.share) && !excluded(s.service) {
			best.Add(int32(i), s.share)
		}
	}
	var found []candidate
	smoothing := 0.01 + 1/float64(len(voters)) // keeps a few voters from giving certainty
	for _, scored := range best.Sorted() {
		id, share := supports[scored.Number].service, min(float64(scored.Score), 1)
		votes := math.Log((share + smoothing) / (1 - share + smoothing))
		conditional, normalised := predicted.of(id, votes)
		found = append(found, candidate{id, []float64{1, votes, conditional, normalised, predicted.logJobs - 1.5}})
	}
	return found
}

func countVotes(voters []voter) []support {
	var supports []support
	places := map[service.ID]int{}
	for i := range voters {
		for _, id := range voters[i].extras {
			place, seen := places[id]
			if !seen {
				place = len(supports)
				places[id] = place
				supports = append(supports, support{service: id})
			}
			supports[place].share += voters[i].weight
			supports[place].voters++
		}
	}
	return supports
}
