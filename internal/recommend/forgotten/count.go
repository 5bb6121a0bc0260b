package forgotten

import (
	"math"

	"precedent/internal/corpus"
	"precedent/internal/learn"
)

// candidates is how many of the jobs with the most votes are judged.
const candidates = 10

// loneShare is the weight that a single project needs to be heard: what one project had is otherwise no habit.
const loneShare = 0.15

// candidate is a kind of job that voters had, described for the judge.
type candidate struct {
	kind     int32
	features []float64
}

// usualJudge is where learning starts. Its features are those that count lists.
var usualJudge = learn.Logistic{0, 0.7, 0, 0.3, 0}

// count returns the jobs that weighed voters speak for most.
func count(voters []voter, expected *expectation, barred func(kind int32) bool) []candidate {
	type support struct {
		kind   int32
		share  float32
		voters int
	}
	var supports []support
	places := map[int32]int{}
	for i := range voters {
		for _, kind := range voters[i].extras {
			place, seen := places[kind]
			if !seen {
				place, places[kind] = len(supports), len(supports)
				supports = append(supports, support{kind: kind})
			}
			supports[place].share += voters[i].weight
			supports[place].voters++
		}
	}
	best := corpus.NewTopK(candidates)
	for place, s := range supports {
		if (s.voters > 1 || s.share >= loneShare) && best.Admits(s.share) && !barred(s.kind) {
			best.Add(int32(place), s.share)
		}
	}
	var counted []candidate
	doubt := 0.01 + 1/float64(len(voters)) // keeps a few voters from giving certainty
	for _, place := range best.Sorted() {
		kind, share := supports[place.Number].kind, min(float64(place.Score), 1)
		votes := math.Log((share + doubt) / (1 - share + doubt))
		alone, against := expected.of(kind, votes)
		counted = append(counted, candidate{kind, []float64{1, votes, alone, against, expected.logJobs - 1.5}})
	}
	return counted
}
