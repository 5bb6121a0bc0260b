package firm

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
	"precedent/internal/table"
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
	past, err := table.Build(Source([]history.Project{
		{
			Key: "A", Customer: "Alder", Lead: "Kim", Date: history.NewDate(2024, 1, 5),
			Attributes: []history.Attribute{{Name: "jobs", Value: "many"}},
			Jobs: []history.Job{
				job("Plan", "Design", 10, 12), job("Build", "Code", 30, 40), job("Unforeseen", "Code", 0, 8),
				job("Never booked", "Code", 5, 0),
			},
		},
		{Key: "B", Jobs: []history.Job{job("Build", "Code", 4, 0)}},
	}))
	if err != nil || len(past.Rows) != 1 || past.Rows[0].Effort != 60 ||
		past.Columns[past.Size].Name != Estimated {
		t.Fatalf("got %+v, %v", past, err)
	}
	want := map[string]string{
		Estimated: "40", Jobs: "2", "Largest job, %": "75", Customer: "Alder", "Year": "2024",
		"jobs (2)": "many", "Code, %": "75", "Design, %": "25",
	}
	if diff := cmp.Diff(want, cellsOf(past, past.Rows[0])); diff != "" {
		t.Error(diff)
	}
}

func TestAwkwardHistories(t *testing.T) {
	if empty, err := table.Build(Source(nil)); err != nil || len(empty.Rows) != 0 {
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
	source, layout := Source(projects)
	past, err := table.Build(source.Blanked(source.Strays(layout)), layout)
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
