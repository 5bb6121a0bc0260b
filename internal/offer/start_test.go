package offer

import (
	"testing"

	"precedent/internal/history"
)

func TestHoursBookedSoFarAreNotPlannedAsWhatAJobTook(t *testing.T) {
	project := &history.Project{Jobs: []history.Job{
		{ID: 1, Title: "Concept", Actual: history.HoursOf(12), Finished: history.NewDate(2026, 3, 1)},
		{ID: 2, Title: "Layout", Actual: history.HoursOf(2)},
	}}
	jobs := FromProject(project, []history.JobID{1, 2}, true).Jobs
	if jobs[0].Settled != history.HoursOf(12) || jobs[0].Own.Known || jobs[1].Planned().Known {
		t.Errorf("jobs: %+v", jobs)
	}
}
