package offer

import (
	"slices"
	"testing"

	"precedent/internal/history"
)

func TestIgnoringAProjectIsTheLastWordOnIt(t *testing.T) {
	o := &Offer{StartedFrom: 3}
	if !o.MarkSimilar(2, true) || !o.MarkSimilar(1, true) || o.MarkSimilar(1, true) {
		t.Fatal("only a new mark is a change")
	}
	o.IgnorePast(history.PastJob{Project: 1, Job: 9}, true)
	if got := o.SimilarProjects(); !slices.Equal(got, []history.ProjectID{1, 2, 3}) {
		t.Errorf("with one job ignored: %v", got)
	}
	o.IgnorePast(history.PastJob{Project: 2}, true)
	o.IgnorePast(history.PastJob{Project: 3}, true)
	if got := o.SimilarProjects(); !slices.Equal(got, []history.ProjectID{1}) {
		t.Errorf("with two projects ignored: %v", got)
	}
}
