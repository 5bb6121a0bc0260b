package paper

import (
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/similar"
)

// vector is a title's TF-IDF weights, in the order of its terms and of length 1.
type vector []weightedTerm

type weightedTerm struct {
	term   string
	weight float64
}

func (v vector) cosine(other vector) float64 {
	sum := 0.0
	for _, mine := range v {
		for _, theirs := range other {
			if mine.term == theirs.term {
				sum += mine.weight * theirs.weight
			}
		}
	}
	return sum
}

// vocabulary knows in how many job titles each term occurs.
type vocabulary struct {
	analyzer  similar.Analyzer
	titles    int
	frequency map[string]int
	terms     map[string][]string // of each past title
}

func newVocabulary(projects []history.Project, analyzer similar.Analyzer) *vocabulary {
	v := &vocabulary{analyzer: analyzer, frequency: map[string]int{}, terms: map[string][]string{}}
	for i := range projects {
		for _, job := range projects[i].Jobs {
			v.titles++
			v.terms[job.Title] = v.distinctTerms(job.Title)
			for _, term := range v.terms[job.Title] {
				v.frequency[term]++
			}
		}
	}
	return v
}

func (v *vocabulary) distinctTerms(title string) []string {
	if terms, known := v.terms[title]; known {
		return terms
	}
	return slices.Compact(slices.Sorted(slices.Values(v.analyzer.Terms(title))))
}

// vector weights each of a title's terms by 1 + ln((1 + titles) / (1 + titles with the term)).
func (v *vocabulary) vector(title string) vector {
	var weights vector
	length := 0.0
	for _, term := range v.distinctTerms(title) {
		weight := 1 + math.Log(float64(1+v.titles)/float64(1+v.frequency[term]))
		weights = append(weights, weightedTerm{term, weight})
		length = math.Hypot(length, weight)
	}
	for i := range weights {
		weights[i].weight /= length
	}
	return weights
}
