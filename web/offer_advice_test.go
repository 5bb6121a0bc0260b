package web

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/app/offers"
	"precedent/internal/offer"
)

func websiteDraft(tb testing.TB) drafting {
	return newSite(tb).withAgency(300).draft("Website relaunch", "Concept\t12", "Screen design\t30", "Frontend development")
}

func (d drafting) advised() *offers.Advised {
	advised, err := d.site.app.Offers.Advise(d.site.ctx(), d.stored())
	must(d.site.tb, err)
	return advised
}

func TestAcceptingAllTwiceChangesNothingAndSparesTheLeadsNumbers(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	proposals := d.set(2, "planned", "33").Text(".job-figure")
	once := d.do("/accept-all")
	first := d.stored()
	d.do("/accept-all")
	if diff := cmp.Diff(first, d.stored()); diff != "" || once.Text(".job-figure") != proposals {
		t.Errorf("proposals went from %s to %s; offer: %s", proposals, once.Text(".job-figure"), diff)
	}
	if jobs := first.Jobs; jobs[0].Own.Value != 12 || jobs[0].Decision != offer.Accepted || jobs[1].Settled.Value != 33 || jobs[1].Decision != offer.Modified {
		t.Errorf("jobs: %+v", jobs)
	}
}

func TestAnAcceptedProposalThatHasMovedSaysSoAndStays(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	d.press(d.page(), "#job-1 [data-accept]")
	accepted := d.stored().Jobs[0].Settled
	page := d.set(1, "own", "40")
	if !strings.Contains(page.Text("#job-1"), "has moved since you accepted") || d.stored().Jobs[0].Settled != accepted {
		t.Errorf("planned %v, row: %s", d.stored().Jobs[0].Settled, page.Text("#job-1"))
	}
	if page = d.press(page, "#job-1 .job-remarks [data-accept]"); strings.Contains(page.Text("#job-1"), "has moved") || d.stored().Jobs[0].Settled.Value < 2*accepted.Value {
		t.Errorf("planned %v after taking the new proposal", d.stored().Jobs[0].Settled)
	}
}

func TestTheSliderChangesSimilarProjectsAndJobsWithoutOwnHours(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	small, smallHours := d.set(0, "slider", "1.3"), d.advised().Proposals[2].P50
	large, largeHours := d.set(0, "slider", "3"), d.advised().Proposals[2].P50
	if small.Text("#similar .title-link, #similar .muted") == large.Text("#similar .title-link, #similar .muted") || largeHours < 2*smallHours {
		t.Errorf("20 h gave %v and 1,000 h gave %v, with %s", smallHours, largeHours, large.Text("#similar"))
	}
	if text := d.set(3, "own", "40").Text("#size-effect"); !strings.Contains(text, "moves them little") {
		t.Errorf("with own hours everywhere, the page says: %s", text)
	}
}

func TestIgnoringTheStrongestEvidenceChangesTheProposalUntilItIsRestored(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	for _, button := range []string{"Ignore job", "Ignore project"} {
		before := d.advised().Proposals[2]
		page := d.press(d.site.get(d.url("?open=3:5")), `.evidence button:contains("`+button+`")`)
		after := d.advised().Proposals[2]
		if after.P50 == before.P50 || after.Evidence[0].Job == before.Evidence[0].Job {
			t.Errorf("%s left the proposal at %v", button, after.P50)
		}
		d.press(page, "#ignored button")
		if restored := d.advised().Proposals[2].P50; restored != before.P50 {
			t.Errorf("after %s and restoring: %v, want %v", button, restored, before.P50)
		}
	}
}

func TestForgottenJobsAreAcceptedOnceAndStayAwayWhenIgnored(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	page, first := d.page(), d.advised().Advice.Missing[0]
	for range 2 {
		d.press(page, `.forgotten button:contains("Accept")`)
	}
	if jobs := d.stored().Jobs; len(jobs) != 4 || jobs[3].Title != first.Title || jobs[3].Settled != offers.Typical(first.Proposal) || jobs[3].Own.Known {
		t.Errorf("proposed %s at %v; jobs: %+v", first.Title, first.Proposal.P50, jobs)
	}
	next := d.advised().Advice.Missing[0].Title
	d.press(d.page(), `.forgotten button:contains("Ignore"):not(.link)`)
	for _, missing := range d.advised().Advice.Missing {
		if missing.Title == next || missing.Title == first.Title {
			t.Errorf("%s is proposed again", missing.Title)
		}
	}
}

func TestTheReserveQuotesTheMeanAndACutDoesNotComeBack(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	d.do("/accept-all")
	full := d.advised()
	if mean := full.Advice.Total.Mean; math.Abs(full.Quoted()/mean-1) > 0.03 {
		t.Errorf("quoted %v, but the mean is %v", full.Quoted(), mean)
	}
	d.set(2, "planned", "1")
	if cut := d.advised(); cut.Reserve >= full.Reserve {
		t.Errorf("the reserve went from %v to %v", full.Reserve, cut.Reserve)
	}
	d.set(0, "reserve", "0.9")
	sure := d.advised()
	if chance := sure.Advice.Total.ChanceAbove(sure.Quoted()); chance > 0.101 || chance < 0.09 {
		t.Errorf("90%% sure left a chance of %v", chance)
	}
}

func TestWithoutHistoryThePageSaysSoAndShowsNoNumber(t *testing.T) {
	t.Parallel()
	page := newSite(t).draft("Flyer", "Layout\t8").page()
	if page.Find(".job-figure, #chance").Length() > 0 || !strings.Contains(page.Text("#job-1"), "Too little history") || page.Find("#sheet-notice a[href='/imports']").Length() != 1 {
		t.Errorf("page: %s", page.Text("main"))
	}
}

func TestMovedProposalsCanBeTakenTogether(t *testing.T) {
	t.Parallel()
	d := newSite(t).withAgency(300).draft("Website", "Concept\t8", "Screen design\t20", "Testing\t6")
	d.do("/accept-all")
	d.set(3, "planned", "1")
	d.set(1, "own", "40")
	d.set(3, "own", "30")
	page := d.set(2, "own", "100")
	before := d.stored().Jobs
	if taken := d.press(page, "#accept-moved"); taken.Find(".job-remarks [data-accept]").Length() > 0 {
		t.Error("a proposal is still said to have moved")
	}
	jobs := d.stored().Jobs
	if jobs[0].Settled.Value <= before[0].Settled.Value || jobs[1].Settled.Value <= before[1].Settled.Value || jobs[2].Settled.Value != 1 {
		t.Errorf("jobs: %+v", jobs)
	}
}
