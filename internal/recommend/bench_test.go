package recommend_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/recommend"
	"precedent/internal/search"
	"precedent/internal/search/searchtest"
)

func atEachSize(b *testing.B, run func(b *testing.B, projects []history.Project)) {
	for _, size := range []int{100, 13_000, 130_000} {
		b.Run(fmt.Sprint("projects=", size), func(b *testing.B) { run(b, agency(size)) })
	}
}

// largeDraft takes its jobs from the newest projects, and gives every other one own hours.
func largeDraft(projects []history.Project, jobs int) *recommend.Draft {
	last := &projects[len(projects)-1]
	draft := &recommend.Draft{
		Title: last.Title, Customer: last.Customer, Contact: last.Contact, Lead: last.Lead, Date: today,
		Attributes: last.Attributes,
	}
	for p := len(projects) - 1; len(draft.Jobs) < jobs; p-- {
		for _, job := range projects[p].Jobs {
			own := history.Hours{Value: job.Actual.Value, Known: len(draft.Jobs)%2 == 0}
			draft.Jobs = append(draft.Jobs, recommend.DraftJob{Title: job.Title, Type: job.Type, Own: own})
		}
	}
	draft.Jobs = draft.Jobs[:jobs]
	return draft
}

func BenchmarkFit(b *testing.B) {
	atEachSize(b, func(b *testing.B, projects []history.Project) {
		analyzer := search.NewAnalyzer(projects, nil)
		b.ReportAllocs()
		for b.Loop() {
			if _, err := recommend.Fit(b.Context(), projects, analyzer, recommend.Settings{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkAdvise moves the size at each call, as the slider does.
func BenchmarkAdvise(b *testing.B) {
	atEachSize(b, func(b *testing.B, projects []history.Project) {
		model := fit(b, projects)
		for _, jobs := range []int{3, 10, 200} {
			b.Run(fmt.Sprint("jobs=", jobs), func(b *testing.B) {
				draft := largeDraft(projects, jobs)
				b.ReportAllocs()
				for move := 0; b.Loop(); move++ {
					draft.Size = history.HoursOf(float64(jobs) * 5 * math.Pow(1.05, float64(move%40)))
					model.Advise(draft)
				}
			})
		}
	})
}

// BenchmarkEdit has 50 offers of ten jobs take turns. Each moves its size, and then changes one job's own hours.
func BenchmarkEdit(b *testing.B) {
	atEachSize(b, func(b *testing.B, projects []history.Project) {
		const rounds = 20
		model, drafts := fit(b, projects), make([]*recommend.Draft, 50)
		for i := range drafts {
			drafts[i] = largeDraft(projects[:len(projects)-i*len(projects)/1000], 10)
			model.Advise(drafts[i])
		}
		edits := 0
		for b.Loop() {
			for range rounds * len(drafts) {
				draft, round := drafts[edits%len(drafts)], edits/len(drafts)
				if round%2 == 0 {
					draft.Size = history.HoursOf(20 * math.Pow(1.1, float64(round%40)))
				} else {
					draft.Jobs[2].Own = history.HoursOf(float64(round))
				}
				model.Advise(draft)
				edits++
			}
		}
		b.ReportMetric(float64(b.Elapsed())/float64(edits), "ns/op")
	})
}

// BenchmarkRanking scores every project by Equation 1 and keeps the best 100, in turns with Bleve
// returning all scores for the same terms.
func BenchmarkRanking(b *testing.B) {
	atEachSize(b, func(b *testing.B, projects []history.Project) {
		model := fit(b, projects)
		query := model.Query(largeDraft(projects, 10))
		bleve := searchtest.NewBaseline(b, projects, search.NewAnalyzer(projects, nil)).Search(b, query.Title,
			query.Jobs)
		var ours, theirs time.Duration
		for b.Loop() {
			start := time.Now()
			model.Index().Rank(query, recommend.Settings{}.Weights).Best(100)
			middle := time.Now()
			bleve()
			ours, theirs = ours+middle.Sub(start), theirs+time.Since(middle)
		}
		b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
		b.ReportMetric(float64(theirs)/float64(b.N), "bleve-ns/op")
		b.ReportMetric(float64(theirs)/float64(ours), "times-faster")
	})
}

// BenchmarkSortEvidence sorts 600 lognormal ratios, as many as a job has neighbours at most, for each of 200 jobs:
// with the radix sort and in the two ways that package slices offers. Advice does that, and a larger sort by weight,
// for each job: set the differences against BenchmarkAdvise. With only a few jobs, the processor would learn the
// comparisons by heart.
func BenchmarkSortEvidence(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	lists := make([][]corpus.Scored, 200)
	for job := range lists {
		for i := range int32(600) {
			ratio := math.Exp(0.4 * random.NormFloat64())
			lists[job] = append(lists[job], corpus.Scored{Number: i, Score: float32(ratio)})
		}
	}
	run := func(name string, sort func(scores []corpus.Scored)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, list := range lists {
					sort(slices.Clone(list))
				}
			}
		})
	}
	run("radix", func(scores []corpus.Scored) { corpus.RadixSort(scores, make([]corpus.Scored, len(scores))) })
	run("SortStableFunc", func(scores []corpus.Scored) {
		slices.SortStableFunc(scores, func(a, b corpus.Scored) int { return cmp.Compare(a.Score, b.Score) })
	})
	run("Sort of packed keys", func(scores []corpus.Scored) {
		keys := make([]uint64, len(scores))
		for i, s := range scores {
			keys[i] = uint64(math.Float32bits(s.Score))<<32 | uint64(s.Number)
		}
		slices.Sort(keys)
	})
}
