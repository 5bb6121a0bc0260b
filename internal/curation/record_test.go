package curation

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
)

func TestRecordCountsUnquotedWorkAsOverrun(t *testing.T) {
	hours := history.HoursOf
	filtered := &Filtered{Projects: map[history.ProjectID]Omission{7: {Cause: Excluded}}, Jobs: map[history.JobID]Omission{8: {Cause: Excluded}}}
	got := filtered.Record([]*history.Project{
		{ID: 7, Jobs: []history.Job{{Estimated: hours(1), Actual: hours(500)}}},
		{Date: newYear, Contact: "Ivo", Jobs: []history.Job{
			{Type: "Design", Estimated: hours(10), Actual: hours(9)},
			{Type: "Text", Actual: hours(3)},
			{ID: 8, Type: "Text", Actual: hours(400)},
			{Type: "Design", Estimated: hours(50)},
		}},
		{Date: newYear - 1, Jobs: []history.Job{{Type: "Design", Estimated: hours(20), Actual: hours(18)}}},
		{Date: newYear, Contact: "Ivo", Jobs: []history.Job{{Type: "Design", Actual: hours(99)}}},
	})
	want := Record{
		Tally:     Tally{"", 2, 1, 30, 30, 3},
		ByYear:    []Tally{{"2023", 1, 0, 20, 18, 0}, {"2024", 1, 1, 10, 12, 3}},
		ByType:    []Tally{{"Design", 2, 0, 30, 27, 0}, {"Text", 1, 1, 0, 3, 3}},
		ByContact: []Tally{{"Ivo", 1, 1, 10, 12, 3}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
