package offer

import (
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
	o.Add(Job{Title: "Layout", Own: hours(20), Settled: hours(26), Actual: hours(30)})
	o.Add(Job{Title: "Charts", Settled: hours(4), Actual: hours(5), Optional: true, Ordered: true})
	o.Add(Job{Title: "Film", Own: hours(50), Optional: true})
	o.Add(Job{Kind: ThirdParty, Title: "Printing"})
	o.Add(Job{Kind: Percentage, Title: "Management", Percent: 10, Own: hours(99), Actual: hours(2)})
	o.AddUnplanned(Job{Title: "Corrections", Actual: hours(6)})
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
