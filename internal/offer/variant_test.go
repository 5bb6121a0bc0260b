package offer

import (
	"slices"
	"testing"

	"precedent/internal/history"
)

// withVariants has Basic (1), which reduces Design and lacks Extras; Standard (2); and Complete (3) with the option.
func withVariants(t *testing.T) *Offer {
	t.Helper()
	o := &Offer{Status: Draft, Reserve: Reserve{Mode: ReserveFixed, Hours: 11}}
	for _, job := range []Job{
		{Title: "Design", Own: history.HoursOf(40)},
		{Kind: Percentage, Title: "Management", Percent: 10},
		{Title: "Film", Own: history.HoursOf(20), Optional: true},
		{Title: "Upkeep", Own: history.HoursOf(2), Period: Monthly},
		{Kind: Section, Title: "Extras"},
		{Title: "Blog", Own: history.HoursOf(60), Note: "ask Eva"},
	} {
		o.Add(job)
	}
	for _, name := range []string{"Basic", "Complete"} {
		if _, err := o.AddVariant(name, "Standard"); err != nil {
			t.Fatal(err)
		}
	}
	o.Jobs[0].Variants[0].Hours = history.HoursOf(30)
	o.Include(&o.Jobs[5], 1, false)
	o.Include(&o.Jobs[2], 3, true)
	return o
}

func titlesOf(jobs []Job) (titles []string) {
	for _, job := range jobs {
		titles = append(titles, job.Title)
	}
	return titles
}

func TestPercentagesAndAnOwnReserveFollowAVariant(t *testing.T) {
	o := withVariants(t)
	for id, want := range map[VariantID][2]float64{1: {33, 3.3}, 2: {110, 11}, 3: {132, 13.2}} {
		if v := o.As(id); v.PlannedTotal() != want[0] || v.Reserve.Hours != want[1] {
			t.Errorf("variant %d has %g h and %g h of reserve, want %v", id, v.PlannedTotal(), v.Reserve.Hours, want)
		}
	}
	if got := titlesOf(o.As(1).Jobs); !slices.Equal(got, []string{"Design", "Management", "Film", "Upkeep"}) {
		t.Errorf("Basic has %q", got)
	}
	if _, err := o.AddVariant("Fourth", ""); err == nil {
		t.Error("a fourth variant was added")
	}
	o.Jobs[0].Settled = history.HoursOf(20)
	if got := o.As(1).PlannedTotal(); got != 22 {
		t.Errorf("a reduction to more than is planned gave %g h", got)
	}
}

func TestTickingTheRecommendedVariantLeavesTheOthersAlone(t *testing.T) {
	o := withVariants(t)
	o.Include(&o.Jobs[5], 2, false)
	o.Include(&o.Jobs[2], 2, true)
	for id, want := range map[VariantID]float64{1: 33, 2: 66, 3: 132} {
		if got := o.As(id).PlannedTotal(); got != want {
			t.Errorf("variant %d has %g h, want %g", id, got, want)
		}
	}
}

func TestAWonVariantIsTheOfferUntilTheWinIsTakenBack(t *testing.T) {
	o := withVariants(t)
	o.Status = Sent
	sent, _ := stored(t, o)
	revision := SentRevision{Number: 1, Last: true, Content: o.Content()}
	if err := o.Win(revision, nil); err == nil {
		t.Fatal("the offer was won without a choice")
	}
	basic, err := revision.Choose(1, 4)
	if err == nil {
		err = o.Win(basic, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	if o.PlannedTotal() != 33 || o.Reserve.Sent != 4 || o.Variants.Any() || len(o.Outcome.Unplanned) > 0 {
		t.Errorf("the won offer is %+v", o)
	}
	if chosen := o.Answer.Chosen; chosen.Name != "Basic" || !slices.Equal(chosen.Without, []string{"Blog"}) {
		t.Errorf("the choice is %+v", chosen)
	}
	if jobs := o.Project().Jobs; len(jobs) != 2 || jobs[0].Title != "Design" || jobs[1].Title != "Management" {
		t.Errorf("history would get %+v", jobs)
	}
	if err := o.TakeBackAnswer(); err != nil {
		t.Fatal(err)
	}
	if back, _ := stored(t, o); back != sent {
		t.Errorf("got  %s\nwant %s", back, sent)
	}
}

func TestUndoKeepsWhatOthersChangedInOtherVariants(t *testing.T) {
	o := withVariants(t)
	step := stepOf(t, o, 0, func(o *Offer) {
		o.Include(&o.Jobs[0], 3, false)
		o.Variants.Names[2] = "All"
	})
	o.Include(&o.Jobs[0], 1, false)
	o.Variants.Names[0] = "Small"
	if !o.Revert(step) || o.Jobs[0].Includes(1) || !o.Jobs[0].Includes(3) ||
		o.Variants.Names != [...]string{"Small", "Standard", "Complete"} {
		t.Errorf("got %+v and %+v", o.Variants, o.Jobs[0].Variants)
	}

	o = threeJobs()
	step = stepOf(t, o, 0, func(o *Offer) { _, _ = o.AddVariant("Basic", "Standard") })
	if _, err := o.AddVariant("Complete", ""); err != nil || o.Revert(step) {
		t.Errorf("a variant was left on its own: %+v, %v", o.Variants, err)
	}
}

func TestACopyKeepsVariantsUnderNewJobIDs(t *testing.T) {
	o := withVariants(t)
	if _, err := o.Remove(2); err != nil {
		t.Fatal(err)
	}
	if copied := o.Copy(); copied.As(1).PlannedTotal() != 30 || copied.As(3).PlannedTotal() != 120 {
		t.Errorf("the copy is %+v", copied)
	}
}
