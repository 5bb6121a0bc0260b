package document

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
	"precedent/internal/offer"
)

func TestCompare(t *testing.T) {
	job := func(id offer.JobID, title string, hours float64) offer.Job {
		return offer.Job{ID: id, Title: title, Own: history.HoursOf(hours)}
	}
	before := sample([]offer.Job{job(1, "Concept", 10), job(2, "Design", 20), job(3, "Text", 4), job(4, "Film", 8)}, English, "CHF")
	later := []offer.Job{job(2, "Screens", 22), job(1, "Concept", 10), job(4, "Film", 8), job(5, "Launch", 1)}
	later[2].Optional = true
	after := sample(later, German, "CHF")
	after.Date, after.ValidUntil = after.Date+9, after.ValidUntil+9

	comparison := Compare(before, after)
	var got []string
	for _, change := range comparison.Lines {
		got = append(got, fmt.Sprint(change.Line().Title, " ", change.Effect(), change.Differences))
	}
	want := []string{"Screens 330 [{Title Design Screens} {Hours 20 22}]", "Film -1320 [{Optional no yes}]", "Launch 165 []", "Text -660 []"}
	if diff := cmp.Diff(want, got); diff != "" || !comparison.Reordered {
		t.Errorf("reordered: %v\n%s", comparison.Reordered, diff)
	}
	if diff := cmp.Diff([]Difference{{"Language", "English", "German"}}, comparison.Details); diff != "" {
		t.Error(diff)
	}
	if same := Compare(after, after); len(same.Lines)+len(same.Details) > 0 || same.Reordered {
		t.Errorf("an offer differs from itself: %+v", same)
	}
}
