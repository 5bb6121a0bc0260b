package store

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/offer"
)

func TestDecisionsOnSavingsMoveIntoTheLog(t *testing.T) {
	s := openedFromFormat10(t, format1Offer(1, "draft", `{"jobs": null}`)+format1Offer(11, "draft", `{"jobs": null}`)+`
		INSERT INTO plan_levers VALUES ('offer/1', 'Web shop', 1), ('offer/1', 'division', 0);
		INSERT INTO plan_decisions VALUES
			('offer/1', 'Web shop', 'without', 'accepted', ''), ('offer/1', 'Blog', 'with', 'modified', 'without'),
			('offer/1', 'division', 'Web', 'modified', 'Print'), ('offer/11', 'Film', 'without', 'ignored', ''),
			('table/1', 'tool', 'h', 'accepted', '');`)
	const former = "On the former Savings tab, "
	for id, want := range map[offer.ID][]string{
		1: {
			former + "modified the proposal to set “division” to “Web”, and chose “Print”",
			former + "modified the proposal to include “Blog”, and chose to leave it out",
			former + "accepted the proposal to leave out “Web shop”",
			former + "marked “division” as something that cannot change",
			former + "marked “Web shop” as something that can change",
		},
		11: {former + "ignored the proposal to leave out “Film”"},
	} {
		changes, err := s.OfferChanges(t.Context(), id, math.MaxInt64, 10)
		noError(t, err)
		var got []string
		for _, change := range changes {
			if change.Action == offer.ActionSavings {
				got = append(got, change.Summary)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
	for subject, want := range map[PlanSubject]int{"table/1": 1, "offer/1": 0} {
		if left, err := s.PlanDecisions(t.Context(), subject); err != nil || len(left) != want {
			t.Errorf("%s has %v, %v", subject, left, err)
		}
	}
}
