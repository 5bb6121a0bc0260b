package web

import (
	"math"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/app/offers"
	"precedent/internal/history"
	"precedent/internal/offer"
)

func websiteDraft(tb testing.TB) drafting {
	return newSite(tb).withAgency(300).draft("Website relaunch", "Concept\t12", "Screen design\t30",
		"Frontend development")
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
	if !strings.Contains(page.Text("#job-1"), "has moved since you accepted") ||
		d.stored().Jobs[0].Settled != accepted {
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
	if small.Text("#similar .title-link, #similar .muted") == large.Text("#similar .title-link, #similar .muted") ||
		largeHours < 2*smallHours {
		t.Errorf("20 h gave %v and 1,000 h gave %v, with %s", smallHours, largeHours, large.Text("#similar"))
	}
	if text := d.set(3, "own", "40").Text("#size-effect"); !strings.Contains(text, "moves no proposal") {
		t.Errorf("with own hours everywhere, the page says: %s", text)
	}
}

func TestForgottenJobsAreAcceptedOnceAndStayAwayWhenIgnored(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	page, first := d.set(0, "size", "150"), d.advised().Advice.Missing[0]
	for range 2 {
		d.press(page, `.forgotten button:contains("Accept")`)
	}
	if jobs := d.stored().Jobs; len(jobs) != 4 || jobs[3].Title != first.Title || jobs[3].Settled != d.advised().Rounded(first.Proposal) || jobs[3].Own.Known {
		t.Errorf("proposed %s at %v; jobs: %+v", first.Title, first.Proposal.P50, jobs)
	}
	if row := d.page().Text("#job-4"); strings.Contains(row, "has moved") {
		t.Errorf("just accepted: %s", row)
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

func TestWithoutHistoryOwnHoursGetARangeAndAReserveFromOtherFirms(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Flyer", "Layout\t80", "Printing")
	page := d.page()
	if page.Text("#job-1 .job-figure b") != "80 h" || page.Find("#chance, #other-firms").Length() != 2 ||
		d.advised().Reserve <= 0 || page.Find("#sheet-notice a[href='/imports']").Length() != 1 {
		t.Errorf("page: %s", page.Text("main"))
	}
	if page.Find("#job-2 .job-figure").Length() > 0 || !strings.Contains(page.Text("#job-2"), "no history") {
		t.Errorf("without own hours: %s", page.Text("#job-2"))
	}
}

func TestAFreshDraftShowsWhatItsProposalsComeTo(t *testing.T) {
	t.Parallel()
	d := newSite(t).withAgency(300).draft("Website")
	if page := d.page(); page.Find("#quoted").Length() > 0 || page.Find("#no-total").Length() != 1 {
		t.Errorf("without jobs: %s", page.Text("#total"))
	}
	d.do("/jobs", "title", "Concept")
	open := d.do("/jobs", "title", "Screen design")
	accepted := d.do("/accept-all")
	if open.Text("#quoted") != accepted.Text("#quoted") || open.Find("#projected").Length() != 1 ||
		accepted.Find("#projected").Length() != 0 || figure(t, open.Text("#quoted")) < 1 {
		t.Errorf("open: %s\naccepted: %s", open.Text("#total"), accepted.Text("#total"))
	}
}

func TestAcceptedHoursAreRoundedByTheFirmsSetting(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for rounding, want := range map[string][]float64{
		"": {0.75, 6.5, 38, 145}, "hour": {1, 6, 38, 143}, "none": {0.68, 6.4, 37.7, 143.2},
	} {
		s.post("/settings/estimates/rounding", url.Values{"rounding": {rounding}})
		// Without history a proposal is the own hours.
		d := s.draft("Flyer", "Proofs\t0.68", "Text\t6.41", "Layout\t37.7", "Film\t143.2")
		d.do("/accept-all")
		for i, job := range d.stored().Jobs {
			if job.Settled.Value != want[i] {
				t.Errorf("rounding %q made %v of %v, want %v", rounding, job.Settled, job.Own, want[i])
			}
		}
	}
	if refused := s.post("/settings/estimates/rounding", url.Values{"rounding": {"days"}}); refused.Status != 422 {
		t.Errorf("an unknown rounding: %d", refused.Status)
	}
}

func TestAFigureFarFromWhatSuchJobsTookIsQuestionedUntilItIsConfirmed(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	before := d.page()
	page := d.set(2, "own", "3000")
	if before.Find(".doubt").Length() > 0 || !strings.Contains(page.Text("#job-2 .doubt"), "Are 3,000 h right?") {
		t.Fatalf("before: %q, after: %q", before.Text(".doubt"), page.Text(".doubt"))
	}
	if was, now := figure(t, before.Text("#job-3 .job-figure b")), figure(t, page.Text("#job-3 .job-figure b")); now > 1.5*was {
		t.Errorf("the slip took another job from %v to %v h", was, now)
	}
	if page = d.press(page, ".doubt button"); page.Find(".doubt").Length() > 0 {
		t.Error("it is still questioned once confirmed")
	}
	if d.set(2, "own", "4000").Find(".doubt").Length() != 1 {
		t.Error("the confirmation holds for another figure")
	}
}

func TestTheTotalShowsTheCustomersRecordWithoutWhatIsIgnored(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.seedHistory([]history.Project{
		finished("A", "Bergbahn", 100, 150), finished("B", "Bergbahn", 100, 90), finished("C", "Seehotel", 10, 40),
	})
	d := s.draft("Website", "Design\t10")
	want := "Bergbahn: 2 finished projects took 20% more than estimated, and 1 ran over."
	if got := d.set(0, "customer", "bergbahn").Text("#customer-record"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	page := d.press(d.site.get(d.url("?open=1:1")), `.precedent:contains("Took 150") button:contains("Ignore project")`)
	if want = "Bergbahn: 1 finished project took 10% less than estimated."; page.Text("#customer-record") != want {
		t.Errorf("got %q, want %q", page.Text("#customer-record"), want)
	}
}

func TestAJobTakesItsServicesTypeUnlessItHasOne(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.seedHistory([]history.Project{finished("A", "Bergbahn", 10, 12), finished("B", "Seehotel", 10, 9)})
	d := s.draft("Website", "Designs", "Catering")
	d.do("/jobs", "title", "Design", "type", "Consulting")
	types := func() (all []string) {
		for _, job := range d.stored().Jobs {
			all = append(all, job.Type)
		}
		return all
	}
	if diff := cmp.Diff([]string{"Creative", "", "Consulting"}, types()); diff != "" {
		t.Error(diff)
	}
	if d.set(2, "title", "design"); types()[1] != "Creative" {
		t.Errorf("after a new title: %q", types())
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
	if jobs[0].Settled.Value <= before[0].Settled.Value || jobs[1].Settled.Value <= before[1].Settled.Value ||
		jobs[2].Settled.Value != 1 {
		t.Errorf("jobs: %+v", jobs)
	}
}
