package similar

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/internal/corpus"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/sample"
	"precedent/internal/service"
)

// plainWords stands in for stemming and stop words.
type plainWords struct{}

func (plainWords) Terms(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" ,.!", r) })
}

func (w plainWords) Words(text string) []string { return w.Terms(text) }

func (plainWords) Starter(string) service.StarterWording { return service.StarterWording{} }

func (plainWords) Edits() curation.Services { return nil }

func project(key, title, customer, contact string, year int, size float64, jobs ...string) history.Project {
	p := history.Project{
		ID: historytest.ProjectID(key), Key: key, Title: title, Customer: customer, Contact: contact,
		Date: history.NewDate(year, time.May, 4), Size: history.HoursOf(size),
	}
	for _, job := range jobs {
		p.Jobs = append(p.Jobs, history.Job{Title: job})
	}
	return p
}

func past() []history.Project {
	return []history.Project{
		project("A", "Website relaunch", "Acme", "Ann", 2020, 100, "Concept", "Design", "Code"),
		project("B", "Logo", "Acme", "Bob", 2021, 10, "Logo design", "Logo files"),
		project("C", "Website shop", "Birch", "Cy", 2023, 400, "Design", "Code", "Code review", "Shop setup"),
		project("D", "Annual report", "Cedar", "", 2024, 50, "Layout", "Print"),
	}
}

func offer() Query {
	return Query{
		Title: "New Website", Customer: "ACME ", Contact: "Bob", Date: history.NewDate(2025, time.May, 4), Size: 80,
		Jobs: []string{"Design", "Code", "Logo design"},
	}
}

func rank(projects []history.Project, query Query) *Ranking {
	return New(projects, plainWords{}).Rank(query, Weights{})
}

func keys(matches []Match) (keys string) {
	for _, match := range matches {
		keys += match.Project.Key
	}
	return keys
}

// The expected values come from `python3 testdata/expected.py`. Scores are kept in single precision.
const tolerance = 1e-5

func near(a, b float64) bool { return math.Abs(a-b) < tolerance }

func TestBM25MatchesTheTextbook(t *testing.T) {
	got := rank(past(), offer()).jobs.bm25
	want := []float64{1.143371, 1.9722, 1.101849, 0}
	if !slices.EqualFunc(got, want, func(a float32, b float64) bool { return near(float64(a), b) }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestScoresFollowEquation1(t *testing.T) {
	want := []Match{
		{Score: 0.881823, Scores: [FeatureCount]float64{1, 1, 1, 0.579744, 1, 0, 0}},
		{Score: 0.61772, Scores: [FeatureCount]float64{0, 1, 1, 1, 0, 1, 0.25}},
		{Score: 0.481659, Scores: [FeatureCount]float64{1, 0, 0.5, 0.55869, 0.253194, 0, 0.75}},
		{Score: 0.119861, Scores: [FeatureCount]float64{0, 0, 0, 0, 0.867015, 0, 1}},
	}
	ranking := rank(past(), offer())
	matches := ranking.Top(10)
	if keys(matches) != "ABCD" {
		t.Fatalf("the order is %s", keys(matches))
	}
	for i, match := range matches {
		shares := 0.0
		for _, share := range match.Shares {
			shares += share
		}
		if !near(match.Score, want[i].Score) || !near(shares, match.Score) ||
			!slices.EqualFunc(match.Scores[:], want[i].Scores[:], near) {
			t.Errorf("%s: score %v of %v with shares %v, want %v of %v",
				match.Project.Key, match.Score, match.Scores, shares, want[i].Score, want[i].Scores)
		}
		if tabulated := ranking.Precomputed().Score(int32(i)); !near(float64(tabulated), want[i].Score) {
			t.Errorf("%s: tabulated as %v", match.Project.Key, tabulated)
		}
	}
}

func TestAFeatureThatTheOfferLacksIsLeftOut(t *testing.T) {
	matches := rank(past(), Query{Title: "Annual report"}).Top(10)
	if keys(matches) != "D" || !near(matches[0].Score, 1) ||
		matches[0].Counted != [FeatureCount]bool{TitleTerms: true} {
		t.Errorf("D has no contact either, which must not count as a match: %+v", matches)
	}
	if matches := rank(past(), Query{}).Top(10); len(matches) > 0 {
		t.Errorf("an empty offer is like %s", keys(matches))
	}
}

func TestTheBestMatchNeedNotBeClose(t *testing.T) {
	for title, want := range map[string]bool{"Annual report": true, "Report on the feeding habits of otters": false} {
		if best := rank(past(), Query{Title: title}).Top(1)[0]; !near(best.Score, 1) || best.Close != want {
			t.Errorf("%q: score %v, close %v", title, best.Score, best.Close)
		}
	}
}

func TestIgnoringLeavesTheOthersAsTheyAre(t *testing.T) {
	query := offer()
	query.Ignored = []history.ProjectID{historytest.ProjectID("A"), historytest.ProjectID("gone")}
	ranking := rank(past(), query)
	if matches := ranking.Top(2); keys(matches) != "BC" || !near(matches[0].Score, 0.61772) {
		t.Errorf("got %+v", matches)
	}
	if compared := ranking.Compare(query.Ignored...); keys(compared) != "A" || !near(compared[0].Score, 0.881823) {
		t.Errorf("an ignored project can still be compared, got %+v", compared)
	}
}

func TestAttributesCountAndTiesGoToTheNewer(t *testing.T) {
	projects := past()
	for i, division := range []string{"Print", "Digital", "Print", "Digital"} {
		projects[i].Attributes = []history.Attribute{{Name: "Division", Value: division}}
	}
	slices.Reverse(projects)
	got := keys(rank(projects, Query{Attributes: []history.Attribute{{Name: "division", Value: "print"}}}).Top(10))
	if got != "CA" {
		t.Errorf("got %s", got)
	}
}

func TestPrecomputingChangesNoScore(t *testing.T) {
	ranking := rank(past(), offer())
	if got, want := ranking.Precomputed().Best(4), ranking.Best(4); len(got) != 4 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTinyHistories(t *testing.T) {
	if matches := rank(nil, offer()).Top(10); len(matches) > 0 {
		t.Errorf("no history gives %+v", matches)
	}
	only := rank(past()[:1], offer()).Top(10)[0]
	if only.Scores[TitleTerms] < 0.99 || !(only.Score > 0.9 && only.Score <= 1) {
		t.Errorf("a single project gives %+v", only)
	}
}

func TestTheBestAreThoseOfAllScores(t *testing.T) {
	projects := sample.Generate(600, 1, history.NewDate(2026, 1, 1))
	index := rank(projects, Query{}).index
	for _, p := range projects[:60] {
		byProject := index.Rank(Query{Title: p.Title, Customer: p.Customer, Contact: p.Contact, Date: p.Date}, Weights{})
		withWork := byProject.WithWork([]string{p.Jobs[0].Title}, 40)
		for _, ranking := range []*Ranking{byProject, withWork} {
			all := corpus.NewTopK(10)
			for project := range int32(len(projects)) {
				all.Add(project, ranking.Score(project))
			}
			if got, want := ranking.Best(10), all.Sorted(); !slices.Equal(got, want) {
				t.Fatalf("%s: got %v, want %v", p.Title, got, want)
			}
		}
		withWork.Release()
		byProject.Release()
	}
}

func TestWithWorkScoresAsAWholeQueryDoes(t *testing.T) {
	query := offer()
	whole := rank(past(), query)
	want := whole.Top(10)
	whole.Release() // so that its memory is used again
	query.Jobs, query.Size = []string{"Print"}, 3
	if got := whole.index.Rank(query, Weights{}).WithWork(offer().Jobs, offer().Size).Top(10); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
