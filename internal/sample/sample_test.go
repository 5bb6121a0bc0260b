package sample

import (
	"reflect"
	"slices"
	"testing"

	"precedent/internal/curation"
	"precedent/internal/history"
)

var today = history.NewDate(2026, 6, 15)

func TestVocabularyIsWhole(t *testing.T) {
	v, shares := loadVocabulary(), 0
	for _, kind := range v.Kinds {
		shares += kind.Share
		for _, key := range slices.Concat(kind.Always, kind.Mostly, kind.Sometimes) {
			if job := v.Jobs[key]; len(job.Titles) == 0 || !slices.Contains(phases, job.Type) {
				t.Errorf("job %q of %q is %+v", key, kind.Titles[0], job)
			}
		}
	}
	if shares != 100 {
		t.Errorf("the shares sum to %d", shares)
	}
}

func TestSeedDecidesTheHistory(t *testing.T) {
	if !reflect.DeepEqual(Generate(200, 1, today), Generate(200, 1, today)) {
		t.Error("one seed gave two histories")
	}
	if reflect.DeepEqual(Generate(200, 1, today), Generate(200, 2, today)) {
		t.Error("two seeds gave one history")
	}
}

func TestDemoHasWhatARealHistoryHas(t *testing.T) {
	projects := Generate(DemoProjects, 1, today)
	counts, ids := map[string]int{}, map[history.JobID]bool{}
	for _, project := range projects {
		if project.Date >= today || project.Date < today-historyDays-1 || project.Finished() > today {
			t.Fatalf("%s runs from %v to %v", project.Key, project.Date, project.Finished())
		}
		for _, job := range project.Jobs {
			ids[job.ID] = true
			counts["jobs"]++
			counts[job.Title]++
			if !job.Estimated.Known {
				counts["unquoted"]++
			}
		}
	}
	for _, omission := range curation.Filter(projects, curation.Rules{}).Projects {
		counts[map[curation.Cause]string{curation.Running: "running", curation.CrossBooked: "cross-booked"}[omission.Cause]]++
	}
	if len(ids) != counts["jobs"] {
		t.Errorf("%d jobs have %d IDs", counts["jobs"], len(ids))
	}
	for what, want := range map[string][2]int{
		"jobs": {6 * DemoProjects, 8 * DemoProjects}, "unquoted": {100, 600}, "running": {3, 60}, "cross-booked": {2, 20},
		"Concept and design": {20, 200}, "Logo design": {50, 300}, "Logodesign": {5, 100},
	} {
		if got := counts[what]; got < want[0] || got > want[1] {
			t.Errorf("%s: %d, want %d to %d", what, got, want[0], want[1])
		}
	}
}
