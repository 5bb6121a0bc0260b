package service

import (
	"math"
	"slices"

	"precedent/internal/history"
)

// weighTerms works out the titles' vectors, in which each distinct term stands at its inverse document frequency:
//
//	idf = 1 + ln((1 + rows) / (1 + rows that have the term))
func (t *Titles) weighTerms() {
	idf := func(having int) float32 { return float32(1 + math.Log(float64(1+len(t.Of))/float64(1+having))) }
	having := make([]int, t.TermCount())
	for _, number := range t.Of {
		for term := range Distinct(t.Terms(number)) {
			having[term]++
		}
	}
	t.idf = make([]float32, len(having))
	for term, rows := range having {
		t.idf[term] = idf(rows)
	}
	t.unseenIDF = idf(0)
	t.inverseNorm = make([]float32, t.Count())
	for number := range t.inverseNorm {
		t.inverseNorm[number] = t.inverseNormOf(t.Terms(int32(number)), 0)
	}
}

func (t *Titles) inverseNormOf(terms []int32, unseen int) float32 {
	squares := float32(unseen) * t.unseenIDF * t.unseenIDF
	for term := range Distinct(terms) {
		squares += t.idf[term] * t.idf[term]
	}
	if squares == 0 {
		return 0
	}
	return float32(1 / math.Sqrt(float64(squares)))
}

// IDF returns a term's weight.
func (t *Titles) IDF(term int32) float32 { return t.idf[term] }

// Cosine compares the vectors of two titles: 0 if they share no term, and 1 if they share all.
func (t *Titles) Cosine(a, b *Title) float32 {
	if a.Number == b.Number && a.Number > history.Blank {
		return 1
	}
	dot := t.dot(a.Terms, b.Terms)
	for _, term := range a.Unseen {
		if _, shared := slices.BinarySearch(b.Unseen, term); shared {
			dot += t.unseenIDF * t.unseenIDF
		}
	}
	return dot * a.InverseNorm * b.InverseNorm
}

// CosineTo is Cosine with the column's title of this number, for loops over many of them.
func (t *Titles) CosineTo(a *Title, number int32) float32 {
	if a.Number == number && number > history.Blank {
		return 1
	}
	return t.dot(a.Terms, t.Terms(number)) * a.InverseNorm * t.inverseNorm[number]
}

// dot returns Σ idf² over the distinct terms that two ascending lists share.
func (t *Titles) dot(a, b []int32) (sum float32) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch term := a[i]; {
		case term < b[j]:
			i++
		case term > b[j]:
			j++
		default:
			if i == 0 || term != a[i-1] {
				sum += t.idf[term] * t.idf[term]
			}
			i++
		}
	}
	return sum
}

// UnseenShare is the part of a title's squared length that comes from terms that the column lacks.
func (t *Titles) UnseenShare(title *Title) float32 {
	weight := t.unseenIDF * title.InverseNorm
	return float32(len(title.Unseen)) * weight * weight
}
