package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"precedent/internal/app/running"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/offer"
	"precedent/internal/sheet"
	"precedent/views/offerview"
)

// books imports files of work that is still going on.
func (s *site) books(contents ...string) {
	s.tb.Helper()
	for _, content := range contents {
		_, err := s.app.Sources.Import(s.ctx(), []importer.File{{Name: "week.csv", Content: sheet.ContentOf(content)}}, nil, nil)
		must(s.tb, err)
	}
}

// relaunch is a won offer of 1,000 h without a reserve.
func (s *site) relaunch() drafting {
	s.tb.Helper()
	d := s.draft("Relaunch", "Concept\t20", "Screen design\t40", "Front-end development\t30", "Back end\t910")
	d.set(0, "customer", "Tal")
	d.set(0, "reserve", "none")
	return d.ordered()
}

func (d drafting) progress() reply { return d.site.get(d.url("/actuals")) }

func (d drafting) markDone(job string) reply {
	return d.do("/actuals/field", "job", job, "field", "done", "value", "on")
}

var weekOne = entries(9, "Tal,SEE-27,Concept,20", "Tal,SEE-27,Concept,15", "Tal,SEE-27,Screen design,20",
	"Tal,SEE-27,Screen design,20", "Tal,SEE-27,Screen design,15", "Tal,SEE-27,Frontend dev,24", "Tal,SEE-27,Frontend dev,24")

// The figures are those worked out in the forecast's own test.
func TestAnEarlyOverrunReadsAsOne(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.relaunch()
	expectText(t, d.progress(), "#forecast", "No hours worked yet")
	s.books(weekOne)
	if got := d.link("SEE-27"); got.Path != d.url("/actuals") {
		t.Fatalf("titles that are sure were asked about: %s", got.Text("#match"))
	}
	d.markDone("1")
	page := d.markDone("2")
	expectText(t, page, "#forecast", "Heading 163 h over budget", "138 h against 90 h planned, which is 53% over",
		"1.11 times its planned hours", "717 to 2,231 h", "2 of 4 jobs done")
	expectText(t, page, "#actual-3", "48 h", "12 h", "60 h", "+100%")
	expectText(t, page, "#actual-total", "1,000 h", "138 h", "1,025 h", "1,163 h")
	if text := page.Text("#forecast dl, #reasons, #actual-jobs"); strings.Contains(text, "−") {
		t.Errorf("something reads as a saving: %s", text)
	}
	home := s.get("/")
	expectText(t, home, "#at-risk", "Relaunch", "1,163 h forecast on a budget of 1,000 h")
	if home.Find("#at-risk li").Length() != 1 {
		t.Errorf("the offer and its project are both listed: %s", home.Text("#at-risk"))
	}
	expectText(t, s.get(s.pastURL("SEE-27")), "main", "This is the work of the offer Relaunch", "1,163 h")

	var answer struct{ Projects []running.Published }
	must(t, json.Unmarshal([]byte(s.api("", "GET", "/api/forecasts", "").Body), &answer))
	if got := answer.Projects; len(got) != 1 || got[0].Offer != d.id || got[0].Total.P50 != 1163 || !got[0].AtRisk {
		t.Errorf("the API says %+v", got)
	}
}

func TestHoursAddUpAndOnlyNewJobsAreAsked(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.relaunch()
	s.books(entries(9, "Tal,SEE-27,Concept,12", "Tal,SEE-27,Database,8"))
	d.take("SEE-27", "job-Database", "4")
	s.books(entries(2, "Tal,SEE-27,Concept,5", "Tal,SEE-27,Database,7", "Tal,SEE-27,Screen design,3", "Tal,SEE-27,Travel,20"))

	page := d.progress()
	expectText(t, page, "#worked", "55 h")
	expectText(t, page, "#actual-1", "17 h")
	expectText(t, page, "#actual-4", "15 h")
	expectText(t, page, "#unmatched", "20 h on 1 job")
	// The job that is not begun stays on its plan, whatever waits to be matched.
	if forecast, off := page.Text("#actual-3 .forecast"), page.Text("#actual-0 .to-come"); forecast != "30 h" || off != "−20 h" {
		t.Errorf("the front end comes to %s, and the unmatched hours have %s to come", forecast, off)
	}
	expectText(t, s.api("", "GET", fmt.Sprint("/api/offers/", d.id), ""), "body", `"actual_hours":17`)
	if got := d.try("/actuals/close"); got.Status != http.StatusConflict {
		t.Errorf("closing with hours on no job: %d", got.Status)
	}
	if got := d.try("/actuals/field", "job", "1", "field", "actual", "value", "1", "was", "17"); got.Status != http.StatusConflict {
		t.Errorf("typing over the tracker's hours: %d", got.Status)
	}
	asked := s.get(offerview.MatchesURL(d.id, false))
	// Travel took just the hours that were planned for the concept.
	if rows := asked.Find("#match tbody tr"); rows.Length() != 1 || rows.Find("[selected]").Text() != "Decide later" {
		t.Fatalf("asked: %s", asked.Text("#match tbody"))
	}

	d.take("SEE-27", "job-Travel", "-1")
	s.books(entries(1, "Tal,SEE-27,Travel,2", "Tal,SEE-27,Database,1"))
	if page = d.progress(); page.Find("#unmatched").Length() > 0 {
		t.Errorf("asked again: %s", page.Text("#unmatched"))
	}
	d.do("/actuals/close")
	s.wantsHistory("closed", "SEE-27: Travel -/22*; offer: Concept 20/17, Screen design 40/3, "+
		"Front-end development 30/-, Back end 910/16")
}

func TestTheChartAndTheMoveGoByTheDaysOfTheEntries(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.relaunch()
	s.books(entries(20, "Tal,SEE-27,Concept,10"), entries(2, "Tal,SEE-27,Concept,20", "Tal,SEE-27,Concept,20"))
	d.link("SEE-27")
	progress, err := s.app.Running.OfOffer(s.ctx(), d.stored())
	must(t, err)
	var got []string
	for _, point := range progress.Timeline {
		got = append(got, fmt.Sprint(history.DateOf(time.Now())-point.Day == 2, point.Worked))
	}
	if last := progress.Timeline[2]; fmt.Sprint(got) != "[false 0 false 10 true 50]" || last.P50 != progress.Forecast.P50 {
		t.Errorf("the timeline is %+v", progress.Timeline)
	}
	expectText(t, d.progress(), "#move", "has risen from 1,003 h", "“Concept” went from 23 h to 62 h, because 40 h were worked on it")
}

// tickets is a Jira export of so many tickets of one hour, in three epics.
func tickets(count int) string {
	day := history.DateOf(time.Now()) - 3
	text := "Issue key,Issue id,Summary,Issue Type,Status,Status Category,Project key,Project name,Created,Resolved," +
		"Original Estimate,Time Spent,Parent\n"
	for i, epic := range []string{"Concept", "Checkout", "Back end"} {
		text += fmt.Sprintf("SEE-%d,%d,%s,Epic,Open,To Do,SEE,Seehotel site,%s,,,,\n", i+1, i+1, epic, day)
	}
	for i := range count {
		text += fmt.Sprintf("SEE-%d,%d,Ticket %d,Task,Open,To Do,SEE,Seehotel site,%s,,,3600,%d\n", i+10, i+10, i, day, i%3+1)
	}
	return text
}

func TestALargeProjectIsLinkedWhole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.relaunch()
	s.books(tickets(900))
	parts := func() int {
		records, err := s.app.Snapshots.FreshRecords(s.ctx())
		must(t, err)
		return len(records.Projects)
	}
	if parts() != 3 {
		t.Fatalf("the history has it in %d parts", parts())
	}
	found := s.get(d.url("/actuals/bookings?q=checkout"))
	all := formOf(found, `form:has([aria-label="Link all of it: Seehotel site"])`)
	asked := s.post(d.url("/actuals/link"), all)
	expectText(t, asked, "#match", "900 h booked", "100 largest of 900", "it is part of “Concept”")
	expectText(t, d.progress(), "#worked", "900 h")
	d.do("/actuals/unlink")
	if parts() != 3 {
		t.Errorf("without the link, it has %d parts", parts())
	}

	asked = s.post(d.url("/actuals/link"), all)
	s.post(offerview.MatchesURL(d.id, false), formOf(asked, "#match", "others", "0"))
	s.books(tickets(903))
	if o := d.stored(); len(o.Outcome.Unplanned) != offer.MaxJobs || o.ActualTotal().Value != 900 {
		t.Fatalf("%d unplanned jobs, and %v h", len(o.Outcome.Unplanned), o.ActualTotal())
	}
	s.post(offerview.MatchesURL(d.id, false), url.Values{"others": {"4"}, "whole": {"true"}})
	d.do("/actuals/close")
	records, err := s.app.Snapshots.FreshRecords(s.ctx())
	must(t, err)
	if got := history.TotalsOf(records.Projects); got.Projects != 1 || got.Actual != 903 {
		t.Errorf("closed, the history has %+v", got)
	}
}

func TestClosedTicketsEndAJobOnlyIfTheyCouldBeAllOfIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.relaunch()
	day := history.DateOf(time.Now()) - 1
	s.books(fmt.Sprintf("project,customer,date,finished,job,actual_hours\nSEE,Tal,%[1]s,%[1]s,Concept,5\n"+
		"SEE,Tal,%[1]s,%[1]s,Login,9\nSEE,Tal,%[1]s,%[1]s,Mockups,30\nSEE,Tal,%[1]s,,Frontend dev,30\n", day))
	page := d.take("SEE", "job-Login", "4", "job-Mockups", "2")
	for job, want := range map[int]bool{1: true, 2: true, 3: false, 4: false} {
		if got := page.Find(fmt.Sprintf("#field-%d-done[checked]", job)).Length() == 1; got != want {
			t.Errorf("job %d is done: %v", job, got)
		}
	}
	if page = d.do("/actuals/field", "job", "2", "field", "done", "was", "on"); page.Find("#field-2-done[checked]").Length() > 0 {
		t.Error("the lead's word does not hold against the tracker's")
	}
}

func TestAnImportedProjectIsForecastByItsEstimates(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	today := history.DateOf(time.Now())
	rows := "project,lead,date,finished,job,estimated_hours,actual_hours\n"
	for name, day := range map[string]history.Date{"Shop": today - 9, "Abandoned": today - 900} {
		rows += fmt.Sprintf("%[1]s,Ida,%[2]s,%[2]s,Concept,20,35\n%[1]s,Ida,%[2]s,%[2]s,Design,40,55\n"+
			"%[1]s,Ida,%[2]s,,Front end,30,48\n%[1]s,Ida,%[2]s,,Back end,910,\n", name, day)
	}
	s.books(rows + fmt.Sprintf("Flyer,Ida,%[1]s,%[1]s,Text,50,20\nFlyer,Ida,%[1]s,,Layout,50,\nCare,Ida,%[1]s,,Support,,7\n", today))
	page := s.get(s.pastURL("Shop"))
	expectText(t, page, "#forecast", "Heading 163 h over budget", "138 h against 90 h planned")
	if got := page.Text("td.forecast"); got != "35 h55 h60 h1,013 h" || page.Find("#forecast polyline").Length() != 3 {
		t.Errorf("the jobs' forecasts are %s", got)
	}
	expectText(t, s.get(s.pastURL("Care")), "#forecast", "nothing to forecast from")
	if got := s.get("/").Text("#at-risk a"); got != "Shop" {
		t.Errorf("at risk: %s", got)
	}
	for query, want := range map[running.Query]int{{}: 3, {Dormant: true}: 4, {Lead: "IDA"}: 3, {Lead: "Ben"}: 0} {
		if got, err := s.app.Running.List(s.ctx(), query); len(got) != want || err != nil {
			t.Errorf("%+v lists %d projects, want %d: %v", query, len(got), want, err)
		}
	}
}

func TestTheHomePageHasALeadsOwnProjectsFirst(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.books(fmt.Sprintf("project,lead,date,finished,job,estimated_hours,actual_hours\nFar,Ida,%[1]s,,Design,10,90\n"+
		"Own,Demo Guest,%[1]s,,Design,10,20\nNear,Ben,%[1]s,,Design,10,40\n", history.DateOf(time.Now())))
	if got := s.get("/").texts("#at-risk a"); fmt.Sprint(got) != "[Own Far Near]" {
		t.Errorf("at risk: %q", got)
	}
}

func TestAnEpicsNewTicketsFollowTheLeadsMatches(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.relaunch()
	// Tickets 1, 4, 7 and so on are in the epic Checkout, which is no job of the offer.
	checkout := func(job string, tickets ...int) {
		t.Helper()
		form := url.Values{"whole": {"true"}}
		page := s.get(offerview.MatchesURL(d.id, true))
		for _, ticket := range tickets {
			form.Set(page.Find(fmt.Sprintf(`[aria-label="The job for Ticket %d"]`, ticket)).AttrOr("name", ""), job)
		}
		s.post(offerview.MatchesURL(d.id, false), form)
	}
	wants := func(when string, design, frontEnd float64, waiting string) {
		t.Helper()
		if work := d.stored().Work(); work[1].Actual.Value != design || work[2].Actual.Value != frontEnd {
			t.Errorf("%s: design has %v, and the front end %v", when, work[1].Actual, work[2].Actual)
		}
		expectText(t, d.progress(), "#unmatched", waiting)
	}
	s.books(tickets(12))
	d.link("SEE")
	checkout("3", 1, 4)
	wants("two matches", 0, 2, "10 h on 10 jobs")
	checkout("3", 7)
	wants("three matches", 0, 4, "8 h on 8 jobs")
	s.books(tickets(18))
	wants("a week later", 0, 6, "12 h on 12 jobs")
	expectText(t, s.get(offerview.MatchesURL(d.id, true)), "#match", "where you sent the others of “Checkout”")
	checkout("-1", 10)
	wants("one exception", 0, 5, "12 h on 12 jobs")
	checkout("2", 1, 4, 7)
	wants("corrected", 5, 0, "12 h on 12 jobs")
	checkout("3", 1)
	wants("divided", 2, 1, "14 h on 14 jobs")
}

func TestManyUnplannedTicketsBecomeOneJob(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d := s.relaunch()
	s.books(entries(9, "Tal,SEE-27,Concept,12", "Tal,SEE-27,Typo,1", "Tal,SEE-27,Crash,2"))
	d.take("SEE-27", "others", offerview.UnplannedTogether, "others-title", " Bug  fixing ")
	s.books(entries(2, "Tal,SEE-27,Slow page,4"))
	asked := s.get(offerview.MatchesURL(d.id, false))
	job, listed := asked.Find(`#match tbody option:contains("Bug fixing")`).Attr("value")
	if !listed {
		t.Fatalf("a further ticket cannot join it: %s", asked.Text("#match tbody"))
	}
	d.take("SEE-27", "job-Slow page", job)
	d.do("/actuals/close")
	s.wantsHistory("closed", "offer: Concept 20/12, Screen design 40/-, Front-end development 30/-, Back end 910/-, "+
		"Bug fixing -/7")
}
