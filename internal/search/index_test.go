package search

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/sample"
	"precedent/internal/service"
)

func project(key string, year int, title, customer, lead string, jobs ...string) history.Project {
	p := history.Project{
		ID: historytest.ProjectID(key), Key: key, Date: history.NewDate(year, 12, 31), Title: title, Customer: customer,
		Lead: lead,
	}
	for _, job := range jobs {
		p.Jobs = append(p.Jobs, history.Job{Title: job})
	}
	return p
}

func firm() []history.Project {
	return []history.Project{
		project("1", 2020, "Logo Design", "Müller AG", "Ada Fern", "Sketches", "Kick-off"),
		project("2", 2021, "Website relaunch", "Acme", "Bo Reed", "Testing", "Logodesign", "C# interface"),
		project("3", 2021, "Broschüre", "ACME", "Ada Fern", "Layout", "IT support", "Kickoff"),
		project("4", 2022, "Corporate identity", "Amce Ltd", "Bo Reed", "Logo", "Support", "Tests"),
		project("5", 2023, "Affiches imprimées", "Zed", "Ada Fern", "C++ port", "CI manual", "Website banner"),
	}
}

var firmRules = curation.Rules{
	Customers: curation.Merges{"amce ltd": {Name: "Acme"}},
	Services:  curation.Services{"own:ci": {Wordings: []string{"CI", "corporate identity"}}},
}

func indexOf(tb testing.TB, folder string, projects []history.Project) *Index {
	tb.Helper()
	x := NewIndex(folder)
	tb.Cleanup(func() { _ = x.Close() })
	services := service.Learn(projects, NewAnalyzer(projects, firmRules.Services)).List()
	if err := x.Update(tb.Context(), NewListing(projects, firmRules), services); err != nil {
		tb.Fatal(err)
	}
	return x
}

func expect(t *testing.T, x *Index, query Query, keys string) *Results {
	t.Helper()
	if query.Limit == 0 {
		query.Limit = 10
	}
	results, err := x.Search(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, found := range results.Projects {
		got += found.Key
	}
	if got != keys {
		t.Errorf("%+v finds %q, want %q", query, got, keys)
	}
	return results
}

func TestSearchFindsWhatIsMeant(t *testing.T) {
	x := indexOf(t, t.TempDir(), firm())
	for text, keys := range map[string]string{
		"website": "25", "webs": "25", "web rel": "2", "tested": "42", "broschueren": "3", "affiche imprimer": "5",
		"mueller": "1", "MU\u0308LLER": "1", "Logodesign": "124", "logo design": "142", "design": "12",
		"kickoff": "31", "kick-off": "13", "wesbite": "25", "relanuhc": "2", "C#": "2", "c++": "5",
		"IT support": "3", "it support": "34", "the layout": "3", "CI": "45", "corporate identity": "45",
		"acme": "432", "amce": "4", "amce layout": "3", "layout zed": "", "xylophone": "",
		`title:website -relaunch`: "", `+"website" (relaunch)^2* /`: "2", `-layout~`: "3",
	} {
		expect(t, x, Query{Text: text}, keys)
	}
}

func TestFiltersAndPages(t *testing.T) {
	x := indexOf(t, t.TempDir(), firm())
	for query, keys := range map[Query]string{
		{}: "54321", {Customer: "acme"}: "432", {Customer: "Amce Ltd"}: "432", {Customer: "mül"}: "1",
		{Customer: "?"}: "",
		{Lead: "fern"}:  "531", {Year: 2021}: "32", {Year: 1999}: "", {Text: "logo", Lead: "Bo Reed", Year: 2022}: "4",
		{Offset: 1, Limit: 2}: "43", {Offset: 9}: "", {Text: "logo", Offset: 1, Limit: 1}: "4",
	} {
		expect(t, x, query, keys)
	}
}

func TestFiltersTakeUmlautsSpelledOutOrNot(t *testing.T) {
	x := indexOf(t, t.TempDir(), []history.Project{
		project("1", 2020, "Logo", "Müller AG", "Jörg Bär"), project("2", 2021, "Logo", "Mueller Bau", "Joe Baer"),
		project("3", 2022, "Logo", "Muster", "John Barr"),
	})
	for query, keys := range map[Query]string{
		{Customer: "mueller"}: "21", {Customer: "Müller"}: "21", {Customer: "muller"}: "1", {Customer: "mue"}: "21",
		{Lead: "joerg bar"}: "1", {Lead: "baer"}: "21", {Lead: "joe"}: "21",
	} {
		expect(t, x, query, keys)
	}
}

func TestATypoInTheHistoryHidesNoProjects(t *testing.T) {
	projects := []history.Project{project("0", 2019, "Shop", "Acme", "Ada", "Reprot", "Relanuhc")}
	for i, key := range strings.Split("12345", "") {
		projects = append(projects, project(key, 2020+i, "Report", "Zed", "Bo", "Relaunch"))
	}
	x := indexOf(t, t.TempDir(), append(projects, project("6", 2026, "Ship", "Zed", "Bo")))
	for query, keys := range map[Query]string{
		{Text: "reprot", Customer: "Zed"}: "54321", {Text: "reprot", Lead: "Bo"}: "54321",
		{Text: "reprot", Year: 2021}: "2", {Text: "relanuhc", Year: 2021}: "2", {Text: "reprot", Customer: "Acme"}: "0",
		{Text: "report"}: "54321", {Text: "shop"}: "0",
	} {
		expect(t, x, query, keys)
	}
	if results := expect(t, x, Query{Text: "reprot"}, "054321"); !results.Widened || !results.Matches("Report") {
		t.Errorf("the usual spelling is not pointed out: %+v", results)
	}
	if results := expect(t, x, Query{Text: "shop"}, "0"); results.Widened || results.Matches("Ship") {
		t.Errorf("a word that is no commoner is pointed out: %+v", results)
	}
}

func TestResultsSayWhatMatched(t *testing.T) {
	results := expect(t, indexOf(t, t.TempDir(), firm()), Query{Text: "broshüre lay"}, "3")
	marked := ""
	for _, span := range results.Highlight("A Broschüre, <Layout>") {
		marked += map[bool]string{true: "[" + span.Text + "]", false: span.Text}[span.Matched]
	}
	if want := "A [Broschüre], <[Layout]>"; marked != want || !results.Guessed || results.Total != 1 {
		t.Errorf("marked %q, want %q, in %+v", marked, want, results)
	}
}

func documentsWritten(x *Index) any {
	return x.bleve.StatsMap()["index"].(map[string]any)["TotUpdates"]
}

func TestUpdateWritesOnlyWhatChanged(t *testing.T) {
	folder := t.TempDir()
	if err := indexOf(t, folder, firm()).Close(); err != nil {
		t.Fatal(err)
	}
	changed := firm()
	changed[0], changed[1].Title = project("6", 2024, "Podcast", "", ""), "Intranet"
	x := indexOf(t, folder, changed)
	if written := documentsWritten(x); written != uint64(2) {
		t.Errorf("wrote %v documents, want 2", written)
	}
	for text, keys := range map[string]string{
		"sketches": "", "relaunch": "", "intranet": "2", "podcast": "6", "layout": "3",
	} {
		expect(t, x, Query{Text: text}, keys)
	}
}

func TestDamagedIndexIsRebuilt(t *testing.T) {
	for name, damage := range map[string]func(content []byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"cut short": func(content []byte) []byte { return content[:len(content)/2] },
		"overwritten": func(content []byte) []byte {
			return []byte(strings.ReplaceAll(string(content), "\x01", "\x7f"))
		},
	} {
		for _, suffix := range []string{".zap", ".bolt"} {
			t.Run(name+suffix, func(t *testing.T) {
				folder := t.TempDir()
				err := errors.Join(indexOf(t, folder, firm()).Close(), rewrite(folder, suffix, damage))
				if err != nil {
					t.Fatal(err)
				}
				x := indexOf(t, folder, firm())
				expect(t, x, Query{Text: "website"}, "25")
				if written := documentsWritten(x); written != uint64(5) {
					t.Errorf("wrote %v documents, want 5", written)
				}
			})
		}
	}
}

func rewrite(folder, suffix string, change func([]byte) []byte) error {
	return filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, suffix) {
			return err
		}
		content, err := os.ReadFile(path)
		return errors.Join(err, os.WriteFile(path, change(content), 0o600))
	})
}

func TestAnUnwritableFolderIsAnErrorUntilItIsMended(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	x, listing := NewIndex(filepath.Join(file, "index")), NewListing(firm(), firmRules)
	defer x.Close()
	if err := x.Update(t.Context(), listing, nil); fault.KindOf(err) != fault.Unavailable {
		t.Errorf("got %v, want an error for users", err)
	}
	if err := errors.Join(os.Remove(file), x.Update(t.Context(), listing, nil)); err != nil {
		t.Fatal(err)
	}
	expect(t, x, Query{Text: "website"}, "25")
}

func TestEmptyHistory(t *testing.T) {
	if _, err := NewIndex(t.TempDir()).Search(t.Context(), Query{}); !errors.Is(err, ErrNotReady) {
		t.Errorf("before an update: %v", err)
	}
	expect(t, indexOf(t, t.TempDir(), nil), Query{Text: "website", Year: 2020}, "")
}

func BenchmarkIndex(b *testing.B) {
	projects := sample.Generate(130_000, 7, history.NewDate(2026, 1, 1))
	folder := b.TempDir()
	open := func(b *testing.B) {
		if err := indexOf(b, folder, projects).Close(); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			if err := os.RemoveAll(folder); err != nil {
				b.Fatal(err)
			}
			open(b)
		}
	})
	b.Run("reopen", func(b *testing.B) {
		for b.Loop() {
			open(b)
		}
	})
	x := indexOf(b, folder, projects)
	for _, text := range []string{
		"c", "1", "design", "project management website", "brohcures", "anual reprot corections",
	} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				if _, err := x.Search(b.Context(), Query{Text: text, Limit: 25}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkPage searches 13,000 projects for a common word, and orders the matches by counting or by package slices.
func BenchmarkPage(b *testing.B) {
	x := indexOf(b, b.TempDir(), sample.Generate(13_000, 7, history.NewDate(2026, 1, 1)))
	query := Query{Text: "design", Limit: 25}
	match := func() scores {
		passing := x.view.listing.passing(query)
		m := &matcher{view: x.view, ctx: b.Context(), passing: passing, matched: map[string]bool{}}
		return m.match(query.Text)
	}
	b.Run("counting", func(b *testing.B) {
		for b.Loop() {
			x.view.listing.page(query, match())
		}
	})
	b.Run("Sort of packed keys", func(b *testing.B) {
		for b.Loop() {
			var keys []uint64
			for place, score := range match() {
				if score > 0 {
					keys = append(keys, uint64(^score)<<32|uint64(place))
				}
			}
			slices.Sort(keys)
		}
	})
}
