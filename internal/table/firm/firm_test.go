package firm

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
	"precedent/internal/search"
	"precedent/internal/service"
	"precedent/internal/table"
	"precedent/internal/table/plan"
)

// job has the hours that are above zero.
func job(title, jobType string, estimated, actual float64) history.Job {
	return history.Job{
		Title: title, Type: jobType, Finished: history.NewDate(2024, 6, 1),
		Estimated: history.Hours{Value: estimated, Known: estimated > 0},
		Actual:    history.Hours{Value: actual, Known: actual > 0},
	}
}

func cellsOf(past *table.Table, row table.Row) map[string]string {
	cells := map[string]string{}
	for i, column := range past.Columns {
		cells[column.Name] = column.Format(row.Values[i])
	}
	return cells
}

func TestRowsHoldOnlyWhatWasKnownBeforehand(t *testing.T) {
	past, err := New([]history.Project{
		{
			Key: "A", Customer: "Alder", Lead: "Kim", Date: history.NewDate(2024, 1, 5),
			Attributes: []history.Attribute{{Name: "jobs", Value: "many"}},
			Jobs: []history.Job{
				job("Plan", "Design", 10, 12), job("Build", "Code", 30, 40), job("Unforeseen", "Code", 0, 8),
				job("Never booked", "Code", 5, 0),
			},
		},
		{Key: "B", Jobs: []history.Job{job("Build", "Code", 4, 0)}},
	})
	if err != nil || len(past.Rows) != 1 || past.Rows[0].Effort != 60 || past.Project(past.Rows[0]).Key != "A" ||
		past.Columns[past.Size].Name != Estimated {
		t.Fatalf("got %+v, %v", past, err)
	}
	want := map[string]string{
		Estimated: "40", Jobs: "2", "Largest job, %": "75", Customer: "Alder", Lead: "Kim", "Year": "2024",
		"jobs (2)": "many", "Code, %": "75", "Design, %": "25",
	}
	if diff := cmp.Diff(want, cellsOf(past.Table, past.Rows[0])); diff != "" {
		t.Error(diff)
	}
	offer := *past.Project(past.Rows[0])
	offer.Customer, offer.Jobs = "alder ", []history.Job{job("Plan", "Design", 10, 0), job("Build", "Code", 30, 0)}
	if diff := cmp.Diff(want, cellsOf(past.Table, past.Row(&offer))); diff != "" {
		t.Errorf("the same project as an offer:\n%s", diff)
	}
	offer.Customer = "Birch"
	if got := past.Row(&offer).Values[past.Index(Customer)]; got != table.Unseen {
		t.Errorf("a new customer is %v", got)
	}
}

func TestAwkwardHistories(t *testing.T) {
	if empty, err := New(nil); err != nil || len(empty.Rows) != 0 {
		t.Errorf("no history: %+v, %v", empty, err)
	}
	var projects []history.Project
	for i := range 30 {
		projects = append(projects, history.Project{
			Key: fmt.Sprint(i), Jobs: []history.Job{job("Work", "", 0, float64(5+i*i))},
			Attributes: []history.Attribute{
				{Name: "pages", Value: fmt.Sprint(i * 7 % 11)}, {Name: "invoiced", Value: fmt.Sprint(90 * (5 + i*i))},
			},
		})
	}
	projects[3].Attributes[0].Value = "lots"
	past, err := New(projects)
	if err != nil {
		t.Fatal(err)
	}
	if past.Columns[past.Size].Name != Jobs || past.Index("invoiced") >= 0 ||
		!table.IsMissing(past.Rows[3].Values[past.Index("pages")]) {
		t.Errorf("want jobs as the size, no column that gives the effort away, and no stray word: %+v", past.Columns)
	}
}

func TestRecentKeepsTheLastFinished(t *testing.T) {
	var projects []history.Project
	for _, day := range []history.Date{5, 1, 9, 3} {
		projects = append(projects, history.Project{Date: day, Jobs: []history.Job{{Finished: day}}})
	}
	if got := Recent(projects, 2); len(got) != 2 || got[0].Date != 5 || got[1].Date != 9 {
		t.Errorf("got %+v", got)
	}
}

// A shop adds half to the hours, besides its own; the division makes no difference.
func TestSavingsWeighOptionalJobs(t *testing.T) {
	var projects []history.Project
	for i := range 400 {
		hours := 20 + float64(i*37%200)
		project := history.Project{
			Key: fmt.Sprint(i), Attributes: []history.Attribute{
				{Name: "division", Value: []string{"Web", "Print"}[i/3%2]},
			},
		}
		project.Jobs = []history.Job{job("Build", "Code", hours, hours*(1+0.1*math.Sin(float64(i))))}
		if i%3 > 0 {
			project.Jobs = append(project.Jobs, job("Web shop", "Shop", 10, 10+hours/2))
		}
		projects = append(projects, project)
	}
	offer := &history.Project{
		Customer: "New", Jobs: []history.Job{job("Build", "Code", 100, 0), job("Skywriting", "", 0, 0)},
	}
	savings, err := NewSavings(projects, offer, []history.Job{job("Store with checkout", "Shop", 12, 0)},
		services(projects))
	if err != nil {
		t.Fatal(err)
	}
	want := "@attribute \"Size without options\" 66.67..150\n@attribute ?\"Store with checkout\"\n@attribute Build " +
		"with\n@attribute ?division\n"
	if got := savings.Query().String(); got != want || len(savings.Rows) != nearestInSize {
		t.Errorf("got %d rows and\n%s", len(savings.Rows), got)
	}
	result, err := plan.Run(t.Context(), savings.Table.Table, savings.Query(), plan.Settings{Neighbours: 50})
	if err != nil {
		t.Fatal(err)
	}
	holding := slices.DeleteFunc(result.Steps(), func(s plan.Step) bool { return s.Finding != plan.HoldsUp })
	if len(holding) != 1 || holding[0].Change != (plan.Change{Attribute: "Store with checkout", Value: Without}) {
		t.Errorf("got %+v", holding)
	}
}

func services(projects []history.Project) *service.Catalogue {
	return service.Learn(projects, search.NewAnalyzer(projects, nil))
}

func TestALeverIsFoundUnderAnotherWording(t *testing.T) {
	var projects []history.Project
	for i := range 60 {
		project := history.Project{
			Jobs: []history.Job{
				job([]string{"UI design", "Screen design", "Hosting"}[i%3], []string{"Design", "Design", "Care"}[i%3],
					5, 5),
			},
		}
		if i%2 == 0 {
			project.Jobs = append(project.Jobs, job("Logo", "Design", 5, 5))
		}
		projects = append(projects, project)
	}
	lever := leverJobs([]history.Job{job("ui Design", "Design", 5, 0)}, outlinesOf(projects), services(projects))[0]
	for i, o := range outlinesOf(projects) {
		if got, want := lever.hadBy(o), i%3 != 2; got != want {
			t.Errorf("project with %+v: got %v, want %v", o.jobs, got, want)
		}
	}
}
