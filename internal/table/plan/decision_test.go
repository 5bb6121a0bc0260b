package plan

import (
	"slices"
	"strings"
	"testing"

	"precedent/internal/table/tabletest"
)

func TestOnlyOneValueOfAnAttributeIsTaken(t *testing.T) {
	result := run(t, tabletest.Invented(t, 2000), "@attribute size 40..70\n@attribute ?platform")
	site, shop := Change{"platform", "site"}, Change{"platform", "shop"}
	review := result.Review([]Decision{{Change: site, Verdict: Accepted}, {Change: shop, Verdict: Accepted}})
	if !slices.Equal(review.Taken, []Change{shop}) || len(review.Shelved) != 1 || review.Shelved[0].Change != site {
		t.Errorf("taken %v, shelved %v", review.Taken, review.Shelved)
	}
	for decision, want := range map[Decision]bool{
		{Change: site, Verdict: Accepted}:                 true,
		{Change: site, Verdict: Modified, Instead: "app"}: true,
		{Change: site, Verdict: Ignored}:                  false,
		{Change: shop, Verdict: Modified, Instead: "app"}: false,
	} {
		if _, got := review.Rival(decision); got != want {
			t.Errorf("%v has a rival: %v", decision, got)
		}
	}
}

func TestAPlanOfOneStepHasThatStepsFigures(t *testing.T) {
	result := run(t, tabletest.Invented(t, 300), "@attribute ?size 10..200\n@attribute ?platform\n@attribute ?team")
	for _, step := range result.Steps() {
		if plan := result.Review([]Decision{{Change: step.Change, Verdict: Accepted}}); plan.Together != step.Effect {
			t.Errorf("%v alone gives %+v, and as a plan %+v", step.Change, step.Effect, plan.Together)
		}
	}
	if !slices.ContainsFunc(result.Steps(), func(step Step) bool { return step.Recurs < result.Trials }) {
		t.Error("every trial took every step, so the two could not differ")
	}
}

func TestATakenStepIsShelvedWithItsReason(t *testing.T) {
	review := run(t, tabletest.Invented(t, 200), "@attribute ?platform site shop").Review([]Decision{
		{Change: Change{"colour", "red"}, Verdict: Accepted},
		{Change: Change{"complexity", "low"}, Verdict: Accepted},
		{Change: Change{"platform", "site"}, Verdict: Modified, Instead: "app"},
		{Change: Change{"team", "3"}, Verdict: Ignored},
	})
	for i, want := range []string{"no longer uses", "cannot change", "not among the choices"} {
		if len(review.Shelved) != 3 || !strings.Contains(review.Shelved[i].Reason, want) {
			t.Fatalf("want %q at %d in %v", want, i, review.Shelved)
		}
	}
}

func TestStayingAsItIsIsNoChange(t *testing.T) {
	result := run(t, tabletest.Invented(t, 60), "@attribute ?complexity low\n@attribute ?team 3\n@attribute ?platform")
	if result.Permits(Change{"complexity", "low"}) || result.Permits(Change{"team", "3"}) ||
		!strings.Contains(result.Notes[0], "as it is now") {
		t.Errorf("steps %v, notes %q", result.Steps(), result.Notes)
	}
}
