package tuning_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/recommend/tuning"
	"precedent/internal/sample"
	"precedent/internal/search"
	"precedent/internal/similar"
)

type scores = [similar.FeatureCount]float64

func quietly(_, _ int) {}

// sklearn.metrics.average_precision_score([1, 0, 1, 0, 0, 1], [.9, .8, .7, .6, .5, .4]) = 0.7222…,
// and with labels [1, 0, 0] and equal scores, 0.3333….
func TestAveragePrecision(t *testing.T) {
	ranked := tuning.Case{Similar: []scores{{0.7}, {0.9}, {0.4}}, Unlike: []scores{{0.5}, {0.8}, {0.6}}}
	if got := ranked.AveragePrecision(similar.Weights{1}); math.Abs(got-0.722222222) > 1e-8 {
		t.Errorf("got %v, want 0.7222", got)
	}
	tied := tuning.Case{Similar: []scores{{0.9}}, Unlike: []scores{{0.1}, {0.2}}}
	if got := tied.AveragePrecision(similar.Weights{}); math.Abs(got-1.0/3) > 1e-8 {
		t.Errorf("weights that tell nothing apart got %v, want 0.3333", got)
	}
}

// randomCases have eight projects each, of which a judge calls some similar.
func randomCases(count int, seed uint64, judge func(scores, *rand.Rand) bool) []tuning.Case {
	random := rand.New(rand.NewPCG(seed, 0))
	cases := make([]tuning.Case, count)
	for i := range cases {
		for range 8 {
			var project scores
			for f := range similar.Attributes {
				project[f] = random.Float64()
			}
			if judge(project, random) {
				cases[i].Similar = append(cases[i].Similar, project)
			} else {
				cases[i].Unlike = append(cases[i].Unlike, project)
			}
		}
	}
	return cases
}

func TestLearnFindsWhatLeadsGoBy(t *testing.T) {
	cases := randomCases(25, 1, func(s scores, _ *rand.Rand) bool { return s[similar.Lead]+s[similar.Year] > 1.1 })
	old := similar.PaperWeights()
	result, err := tuning.Learn(t.Context(), cases, old, quietly)
	if err != nil || !result.Wins || result.NewScore < 0.95 || result.OldScore > 0.75 {
		t.Fatalf("got %+v, %v; want a clear win", result, err)
	}
	if w := result.New; min(w[similar.Lead], w[similar.Year]) < 3*max(w[similar.TitleTerms], w[similar.Customer]) {
		t.Errorf("lead and year do not dominate %v", w)
	}
	if got := result.New[similar.Attributes]; math.Abs(got-old[similar.Attributes]) > 0.1 {
		t.Errorf("a weight that no case bears on moved to %v", got)
	}
}

func TestRandomRatingsFitWellButDoNotWin(t *testing.T) {
	wins, flattery := 0, 0.0
	for seed := range uint64(10) {
		cases := randomCases(10, seed, func(_ scores, random *rand.Rand) bool { return random.IntN(2) == 0 })
		result, err := tuning.Learn(t.Context(), cases, similar.PaperWeights(), quietly)
		if err != nil {
			t.Fatal(err)
		}
		if result.Wins {
			wins++
		}
		usable := slices.DeleteFunc(cases, func(c tuning.Case) bool { return !c.Usable() })
		flattery += (tuning.MeanAveragePrecision(usable, result.New) - result.NewScore) / 10
	}
	if wins > 1 || flattery < 0.05 {
		t.Errorf("noise won %d times in 10, and held-out scores were only %.3f below fitted ones", wins, flattery)
	}
}

func TestLearnNeedsEnoughCases(t *testing.T) {
	allSimilar := randomCases(20, 1, func(scores, *rand.Rand) bool { return true })
	_, err := tuning.Learn(t.Context(), allSimilar, similar.PaperWeights(), quietly)
	if fault.KindOf(err) != fault.Invalid {
		t.Errorf("got %v, want a refusal", err)
	}
}

func agency(count int) ([]history.Project, *similar.Index) {
	projects := sample.Generate(count, 1, history.NewDate(2026, 1, 1))
	projects = slices.DeleteFunc(projects, func(p history.Project) bool { return p.Finished().IsZero() })
	return projects, similar.New(projects, search.NewAnalyzer(projects, nil))
}

func TestOffersTeachThatLeadsStartFromTheirOwnProjects(t *testing.T) {
	projects, index := agency(300)
	old := similar.PaperWeights()
	var cases []tuning.Case
	for i := len(projects) - 20; i < len(projects); i++ {
		query := tuning.QueryOf(&projects[i])
		query.Date = 0
		own := index.Rank(query, similar.Weights{similar.Lead: 1, similar.Size: 0.5}).Top(1)[0].Project.ID
		cases = append(cases, tuning.Observed(index, projects,
			tuning.Judgement{Query: query, Similar: []history.ProjectID{own}}, old))
	}
	result, err := tuning.Learn(t.Context(), cases, old, quietly)
	if err != nil || !result.Wins || result.New[similar.Lead] <= result.New[similar.Customer] {
		t.Errorf("got %+v, %v; want the lead to count for more than the customer", result, err)
	}
}

func TestArbitraryChoicesTeachNothing(t *testing.T) {
	projects, index := agency(2000)
	random := rand.New(rand.NewPCG(1, 0))
	var cases []tuning.Case
	for i := range 60 {
		query := similar.Query{
			Title: projects[i].Title, Customer: projects[i].Customer, Lead: projects[i].Lead,
			Date: history.NewDate(2026, 1, 1),
		}
		chosen := []history.ProjectID{projects[random.IntN(len(projects))].ID}
		cases = append(cases, tuning.Observed(index, projects, tuning.Judgement{Query: query, Similar: chosen},
			similar.PaperWeights()))
	}
	// Ranked among n projects by chance, one has an average precision of about ln(n) / n.
	result, err := tuning.Learn(t.Context(), cases, similar.PaperWeights(), quietly)
	if err != nil || result.Wins || result.NewScore > 0.02 {
		t.Errorf("got %+v, %v; want no more than chance", result, err)
	}
}

func TestIgnoringAloneMakesACase(t *testing.T) {
	projects, index := agency(100)
	query := tuning.QueryOf(&projects[len(projects)-1])
	query.Date = 0
	best := index.Rank(query, similar.Weights{}).Top(1)[0].Project.ID
	got := tuning.Observed(index, projects, tuning.Judgement{Query: query, Unlike: []history.ProjectID{best}},
		similar.PaperWeights())
	if len(got.Unlike) != 1 || len(got.Similar) != 10 || got.AveragePrecision(similar.PaperWeights()) > 0.9 {
		t.Errorf("got %d unlike and %d similar; want the ignored project ranked above ten left standing",
			len(got.Unlike), len(got.Similar))
	}
	if tuning.Observed(index, projects, tuning.Judgement{Query: query}, similar.PaperWeights()).Usable() {
		t.Error("an offer without a judgement made a case")
	}
}

func TestCandidatesAreDistinctOthers(t *testing.T) {
	for _, count := range []int{12, 40, 300} {
		projects, index := agency(count)
		seen := map[history.ProjectID]bool{projects[0].ID: true}
		for _, candidate := range tuning.Candidates(index, &projects[0]) {
			seen[candidate.ID] = true
		}
		if want := min(len(projects), 9); len(seen) != want {
			t.Errorf("%d projects gave %d distinct candidates, want %d", len(projects), len(seen)-1, want-1)
		}
	}
}
