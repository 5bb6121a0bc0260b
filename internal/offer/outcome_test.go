package offer

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/internal/history"
)

func closedReport() *Offer {
	hours := history.HoursOf
	o := &Offer{
		Title: "Annual report", Customer: "Alpenvelo", Date: history.NewDate(2026, 1, 10),
		Outcome: Outcome{ProjectKey: "AR-26", Finished: history.NewDate(2026, 3, 31)},
	}
	o.Add(Job{Kind: Section, Title: "Design"})
	o.Add(Job{Title: "Layout", Own: hours(20), Settled: hours(26), Actuals: Actuals{Actual: hours(30)}})
	o.Add(Job{Title: "Charts", Settled: hours(4), Actuals: Actuals{Actual: hours(5)}, Optional: true, Ordered: true})
	o.Add(Job{Title: "Film", Own: hours(50), Optional: true})
	o.Add(Job{Kind: ThirdParty, Title: "Printing"})
	o.Add(Job{Kind: Percentage, Title: "Management", Percent: 10, Own: hours(99), Actuals: Actuals{Actual: hours(2)}})
	o.AddUnplanned(Job{Title: "Corrections", Actuals: Actuals{Actual: hours(6)}})
	return o
}

func TestHistoryGetsOwnHoursOrderedOptionsAndUnplannedJobs(t *testing.T) {
	hours, finished := history.HoursOf, history.NewDate(2026, 3, 31)
	want := []history.Job{
		{Title: "Layout", Estimated: hours(20), Actual: hours(30), Finished: finished},
		{Title: "Charts", Actual: hours(5), Finished: finished},
		{Title: "Management", Estimated: hours(2), Actual: hours(2), Finished: finished},
		{Title: "Corrections", Actual: hours(6), Finished: finished},
	}
	o := closedReport()
	if diff := cmp.Diff(want, o.Project().Jobs, cmpopts.IgnoreFields(history.Job{}, "ID")); diff != "" {
		t.Error(diff)
	}
	o.Add(Job{Kind: FixedPrice, Title: "Hosting"})
	// 26 + 4, and a tenth of the 26: management was priced without the option.
	if planned, own := o.PlannedTotal(), o.OwnTotal(); planned != 32.6 || own != hours(22) {
		t.Errorf("planned %v and own %v, want 32.6 and 22", planned, own)
	}
	o.Add(Job{Title: "Proofreading", Settled: hours(3)})
	if management := o.Project().Jobs[2]; management.Estimated.Known {
		t.Errorf("a share of hours that the lead never gave: %+v", management)
	}
}

func TestTypedHoursUnderTimeEntriesOutlastTakingBackAWin(t *testing.T) {
	o := &Offer{Status: Draft}
	o.Add(Job{Title: "Layout"})
	sent := SentRevision{Number: 1, Last: true, Content: o.Content()}
	if err := o.Win(sent, nil); err != nil {
		t.Fatal(err)
	}
	o.Jobs[0].Actual = history.HoursOf(5)
	o.AddUnplanned(Job{Title: "Travel", Actuals: Actuals{Actual: history.HoursOf(2)}})
	tracked := &history.Project{ID: 1, Jobs: []history.Job{
		{ID: 1, Title: "Layout", Actual: history.HoursOf(9)}, {ID: 2, Title: "Travel", Actual: history.HoursOf(4)},
	}}
	o.LinkTo(tracked.ID, "Tracked", true)
	err := errors.Join(o.Match(tracked.Jobs[0], Choice{Job: 1}), o.Match(tracked.Jobs[1], Choice{Job: Unplanned}))
	if o.Track(tracked, history.Aliases{}); o.ActualTotal().Value != 9+4 {
		t.Errorf("with the entries, %v h are worked", o.ActualTotal())
	}
	if err := errors.Join(err, o.TakeBackAnswer(), o.Win(sent, nil)); err != nil {
		t.Fatal(err)
	}
	if o.Unlink(); o.ActualTotal().Value != 5+2 {
		t.Errorf("without the entries, %v h are left: %+v", o.ActualTotal(), o.Outcome.Unplanned)
	}
}
