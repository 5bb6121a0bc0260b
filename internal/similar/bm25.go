package similar

import (
	"math"
	"slices"
	"sync"
)

// The usual constants of BM25 (Robertson et al. 1995).
const (
	k1 = 1.2
	b  = 0.75
)

// field holds, for each term, the projects that have it and their BM25 weights:
//
//	idf · tf·(k1+1) / (tf + k1·(1 − b + b·length/mean length)),  idf = ln(1 + (N − df + ½)/(df + ½))
type field struct {
	postings [][]posting
	projects int
	zeros    []float32  // the scores for a query without terms
	buffers  *sync.Pool // of *[]float32, for other scores
}

type posting struct {
	project int32
	weight  float32
}

// newField indexes projects whose terms, with repeats, are appended to a buffer by termsOf.
func newField(projects, terms int, termsOf func(buffer []int32, project int32) []int32) field {
	f := field{postings: make([][]posting, terms), projects: projects, zeros: make([]float32, projects)}
	f.buffers = &sync.Pool{New: func() any { return new([]float32) }}
	lengths, total := make([]float32, projects), 0.0
	var buffer []int32
	for p := range int32(projects) {
		buffer = termsOf(buffer[:0], p)
		lengths[p] = float32(len(buffer))
		total += float64(len(buffer))
		for _, term := range buffer {
			if list := f.postings[term]; len(list) > 0 && list[len(list)-1].project == p {
				list[len(list)-1].weight++
			} else {
				f.postings[term] = append(list, posting{p, 1})
			}
		}
	}
	meanLength := float32(total / float64(projects))
	for term, list := range f.postings {
		idf := f.idf(int32(term))
		for i := range list {
			tf := list[i].weight
			list[i].weight = idf * tf * (k1 + 1) / (tf + k1*(1-b+b*lengths[list[i].project]/meanLength))
		}
	}
	return f
}

func (f *field) idf(term int32) float32 {
	df := float64(len(f.postings[term]))
	return float32(math.Log1p((float64(f.projects) - df + 0.5) / (df + 0.5)))
}

// find returns where a project is or would be in a term's postings.
func (f *field) find(project, term int32) (at int, found bool) {
	return slices.BinarySearchFunc(f.postings[term], project, func(p posting, project int32) int {
		return int(p.project - project)
	})
}

func (f *field) has(project, term int32) bool {
	_, found := f.find(project, term)
	return found
}

// span is the projects numbered from first up to, but without, end.
type span struct{ first, end int32 }

// textScores are the BM25 scores of a span of projects for one query.
type textScores struct {
	span
	terms     []int32 // distinct and ascending
	unseen    int     // the query's further terms, which no project has
	bm25      []float32
	buffer    *[]float32 // holds bm25, unless there are no terms
	low, unit float32    // (score − low)·unit is min-max scaled
}

// score returns the scores of a span of projects for a query. Each term counts once.
func (f *field) score(among span, terms []int32, unseen int) textScores {
	s := textScores{span: among, terms: slices.Clone(terms), unseen: unseen, bm25: f.zeros[among.first:among.end]}
	if len(terms) == 0 {
		return s
	}
	s.buffer = f.buffers.Get().(*[]float32)
	*s.buffer = append((*s.buffer)[:0], make([]float32, len(s.bm25))...)
	s.bm25 = *s.buffer
	slices.Sort(s.terms)
	s.terms = slices.Compact(s.terms)
	for _, term := range s.terms {
		from, _ := f.find(s.first, term)
		to, _ := f.find(s.end, term)
		addPostings(s.bm25, f.postings[term][from:to], s.first)
	}
	// The bits of floats that are not negative order like the floats, and compare faster.
	lowBits, highBits := uint32(math.MaxUint32), uint32(0)
	for _, score := range s.bm25 {
		lowBits = min(lowBits, math.Float32bits(score))
		highBits = max(highBits, math.Float32bits(score))
	}
	low, high := math.Float32frombits(lowBits), math.Float32frombits(highBits)
	if low == high {
		low = 0 // all projects match alike, which is not the same as none
	}
	if high > low {
		s.low, s.unit = low, 1/(high-low)
	}
	return s
}

// release hands the memory of some scores on to the next.
func (f *field) release(s *textScores) {
	if s.buffer != nil {
		f.buffers.Put(s.buffer)
	}
	s.buffer, s.bm25 = nil, nil
}

// addPostings adds weights to the scores of the projects numbered from first.
func addPostings(scores []float32, postings []posting, first int32) {
	for _, p := range postings {
		scores[p.project-first] += p.weight
	}
}

func (s *textScores) empty() bool { return len(s.terms)+s.unseen == 0 }

func (s *textScores) at(place int) float32 { return (s.bm25[place] - s.low) * s.unit }

// coverage is the share of the query that a project has, counting each term by its idf and a unseen
// term like the mean of the others. Unlike the scaled score, it does not depend on the best match.
func (f *field) coverage(s *textScores, project int32) float64 {
	var shared, all float32
	for _, term := range s.terms {
		idf := f.idf(term)
		all += idf
		if f.has(project, term) {
			shared += idf
		}
	}
	if shared == 0 {
		return 0
	}
	return float64(shared/all) * float64(len(s.terms)) / float64(len(s.terms)+s.unseen)
}
