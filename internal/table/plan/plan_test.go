package plan

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/internal/table/query"
	"precedent/internal/table/tabletest"
	"precedent/internal/testenv"
)

func parse(tb testing.TB, text string) query.Query {
	tb.Helper()
	q, err := query.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return q
}

func run(tb testing.TB, past *table.Table, text string) *Result {
	tb.Helper()
	result, err := Run(tb.Context(), past, parse(tb, text), Settings{})
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// In the invented table each step of complexity costs 30%, and region does nothing.
func TestFindsAPlantedSavingAndDoubtsTheRest(t *testing.T) {
	past := tabletest.Invented(t, 5000)
	const text = "@attribute size 45..60\n@attribute platform site\n@attribute ?complexity\n@attribute ?region"
	result := run(t, past, text)
	steps := result.Steps()
	first := steps[0]
	if first.Change != (Change{"complexity", "low"}) || first.Recurs != 20 || first.Finding != HoldsUp ||
		first.BeatsRandom < 0.9 {
		t.Fatalf("first step: %+v", first)
	}
	tabletest.Near(t, "saving", steps[0].Effect.Median.Saving(), 1-1/1.3, 0.07)
	tabletest.Near(t, "saving for the size", steps[0].Effect.PerSize.Saving(), 1-1/1.3, 0.07)
	tabletest.Near(t, "saving of random changes", result.Random.Median.Saving(), 0, 0.07)
	for _, step := range steps[1:] {
		if step.Finding == HoldsUp {
			t.Errorf("%v has no effect, yet holds up: %+v", step.Change, step)
		}
	}
	if again := run(t, past, text); !reflect.DeepEqual(steps, again.Steps()) || again.Random != result.Random {
		t.Error("the same seed gave another result")
	}
}

func TestSaysWhenAChangeOnlyMarksSmallProjects(t *testing.T) {
	first := run(t, tabletest.Invented(t, 300), "@attribute ?size 10..200").Steps()[0]
	if first.Effect.Median.Saving() < 0.3 || first.Finding != MarksSmaller {
		t.Errorf("got %+v", first)
	}
}

// Choosing on the rows that are measured would show a saving here.
func TestNoiseSavesNothingOnHeldOutRows(t *testing.T) {
	past := tabletest.Parse(t, tabletest.InventedCSV(3000, 6))
	result, err := Run(t.Context(), past, parse(t,
		"@attribute ?noise1\n@attribute ?noise2\n@attribute ?noise3\n@attribute ?region"), Settings{Trials: 400})
	if err != nil {
		t.Fatal(err)
	}
	tabletest.Near(t, "saving", result.Overall.Median.Saving(), 0, 0.07)
}

func TestContrast(t *testing.T) {
	tabletest.Near(t, "all 5 best and 14 of 15 others", contrast(1, 14.0/15), 0.517, 0.0005)
	tabletest.Near(t, "equally common", contrast(0.4, 6.0/15), 0, 0)
}

func TestBins(t *testing.T) {
	// The width is 20, so the levels part at 10, 30, 50, 70 and 90.
	got := bins(table.Number, []float64{100, 0, 9, 11, 29, 55, 91})
	want := (query.Set{
		{Low: 0, High: 9}, {Low: 11, High: 29}, {Low: 55, High: 55}, {Low: 91, High: 100},
	})
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChooseStops(t *testing.T) {
	past := tabletest.Parse(t,
		"a,b,effort\nx,p,1\nx,p,2\nx,p,3\nx,q,4\nx,q,5\ny,q,6\ny,q,7\nz,q,8\nz,q,90\nz,q,200\nz,q,400")
	p, err := bind(past, parse(t, "@attribute ?a\n@attribute ?b"))
	if err != nil {
		t.Fatal(err)
	}
	p.neighbours = 20
	var rows []neighbour
	for i := range past.Rows {
		rows = append(rows, p.neighbour(i, 2))
	}
	const ax, ay, az, bp, bq = 0, 1, 2, 3, 4
	for name, c := range map[string]struct{ ranked, want []int }{
		"at three rows":                    {[]int{ax, bp}, []int{ax}},
		"when median and spread both rise": {[]int{az, ax}, []int{}},
		"also at a second value":           {[]int{ax, ay}, []int{ax}},
		"not while either holds":           {[]int{ax}, []int{ax}},
	} {
		if got := p.choose(rows, c.ranked); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
	if got := len(p.keep(rows, []int{ax, ay, bq})); got != 4 {
		t.Errorf("two values of one attribute are alternatives: %d rows left, want 4", got)
	}
	if got := p.rank(rows); !slices.Equal(got, []int{bp, ax}) {
		t.Errorf("ranked %v", got)
	}
}

func TestSplitKeepsTheSidesApart(t *testing.T) {
	p, err := bind(tabletest.Invented(t, 30), parse(t, "@attribute ?region north"))
	if err != nil {
		t.Fatal(err)
	}
	p.neighbours = 20
	split := p.split(p.tiers(), rand.New(rand.NewPCG(1, 1)))
	seen := map[int]bool{}
	for _, near := range slices.Concat(split.training, split.heldOut) {
		seen[near.row.ID] = true
	}
	if len(split.training) != 20 || len(split.heldOut) != 10 || len(seen) != 30 {
		t.Errorf("%d training, %d held out, %d different", len(split.training), len(split.heldOut), len(seen))
	}
}

func TestReviewFollowsDecisions(t *testing.T) {
	result := run(t, tabletest.Invented(t, 2000),
		"@attribute size 40..70\n@attribute ?complexity\n@attribute ?platform")
	low, app := Change{"complexity", "low"}, Change{"platform", "app"}
	review := result.Review([]Decision{
		{Change: low, Verdict: Modified, Instead: "high"},
		{Change: app, Verdict: Accepted},
		{Change: Change{"platform", "site"}, Verdict: Ignored},
		{Change: Change{"team", "3"}, Verdict: Accepted},
	})
	want := []Change{{"complexity", "high"}, app}
	if !slices.Equal(review.Taken, want) || review.Together.Median.Saving() > -0.5 {
		t.Errorf("taken %v, with effect %+v", review.Taken, review.Together)
	}
	last := review.Steps[len(review.Steps)-1]
	if last.Change != app || last.Verdict != Accepted || last.Finding != NotConfirmed {
		t.Errorf("an accepted step that no trial chooses must stay listed: %+v", last)
	}
}

func TestNamesTheCause(t *testing.T) {
	past := tabletest.Invented(t, 40)
	for text, want := range map[string]string{
		"@attribute ?size\n@attribute colour red": `Line 2 of the query: The table has no column "colour"`,
		"@attribute platform app":                 "nothing to plan",
		"@attribute ?size 1,5":                    "Write numbers like 1250.5",
		"@attribute ?size 10-20":                  "intervals like 10..400",
		"@attribute ?size 20..10":                 "lower end first",
		"@attribute ?platform app..site":          "has no order",
		"@attribute ?complexity purple":           "must be one of",
	} {
		if _, err := Run(t.Context(), past, parse(t, text), Settings{}); !strings.Contains(fault.Message(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	q := parse(t, "@attribute ?size")
	_, err := Run(t.Context(), past.WithRows(past.Rows[:11]), q, Settings{})
	if !strings.Contains(fault.Message(err), "there are 11") {
		t.Errorf("too few rows: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, past, q, Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestNotesWhatTheTableCannotSay(t *testing.T) {
	past := tabletest.Parse(t, "size,site,kind,team,effort"+strings.Repeat(
		"\n5,here,a,,10\n7,here,b,3,20\n6,here,a,4,0", 6))
	result := run(t, past, "@attribute size 900..\n@attribute ?site\n@attribute ?kind a b c\n@attribute ?team")
	for _, want := range []string{
		"such a value of size", "Every past project has site here", "No past project has kind c",
	} {
		if !strings.Contains(strings.Join(result.Notes, "\n"), want) {
			t.Errorf("no note %q in %q", want, result.Notes)
		}
	}
}

type study struct {
	name  string
	past  *table.Table
	query query.Query
}

func publishedStudies(tb testing.TB) (studies []study) {
	tb.Helper()
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(tb, "tables/queries"), "*.w"))
	tables := map[string]*table.Table{
		"coc81": tabletest.Load(tb, "coc81"), "coc81-dem": tabletest.LoadWith(tb, "coc81-dem", "effort", "kloc"),
		"nasa93": tabletest.Load(tb, "nasa93"), "nasa93-dem": tabletest.LoadWith(tb, "nasa93-dem", "effort", "kloc"),
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		name := filepath.Base(file)
		studies = append(studies, study{name, tables[name[:strings.LastIndex(name, "-")]], parse(tb, string(text))})
	}
	if len(studies) == 0 {
		tb.Fatal("no queries")
	}
	return studies
}

// Hardly a row meets all of a published query, which is why W ranks rows and does not filter them.
func TestPublishedQueries(t *testing.T) {
	for _, s := range publishedStudies(t) {
		result, err := Run(t.Context(), s.past, s.query, Settings{})
		if err != nil {
			t.Fatalf("%s: %v", s.name, err)
		}
		whole := len(result.problem.tiers()[result.Conditions])
		if whole > 3 && !strings.Contains(s.name, "inexperienced") {
			t.Errorf("%s: %d rows meet the whole query", s.name, whole)
		}
		if result.Neighbours != 20 || len(result.Steps()) == 0 {
			t.Errorf("%s: %d neighbours, %d steps", s.name, result.Neighbours, len(result.Steps()))
		}
	}
}

func TestRatingsMayBeNumberedAsInThePaper(t *testing.T) {
	past := tabletest.Load(t, "nasa93")
	numbered := run(t, past, "@attribute ?rely 3 4 5\n@attribute tool 2\n@attribute cplx 4 5 6\n@attribute ?time 4..6")
	named := run(t, past, "@attribute ?rely n h vh\n@attribute tool l\n@attribute cplx h..\n@attribute ?time h vh xh")
	if !reflect.DeepEqual(numbered.Steps(), named.Steps()) {
		t.Error("numbers and names of ratings gave different steps")
	}
}

func BenchmarkEveryPublishedQuery(b *testing.B) {
	for studies := publishedStudies(b); b.Loop(); {
		for _, s := range studies {
			result, err := Run(b.Context(), s.past, s.query, Settings{})
			if err != nil {
				b.Fatal(err)
			}
			result.Steps()
		}
	}
}

func Benchmark13000Rows(b *testing.B) {
	for past := tabletest.Invented(b, 13_000); b.Loop(); {
		run(b, past, "@attribute size 45..60\n@attribute ?platform\n@attribute ?complexity\n@attribute "+
			"?region\n@attribute ?team").Steps()
	}
}
