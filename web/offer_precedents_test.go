package web

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"precedent/internal/history"
)

// finished is a project of one job, "Design".
func finished(key, customer string, estimated, actual float64) history.Project {
	day := history.NewDate(2025, 3, 1)
	return history.Project{Key: key, Title: "Site " + key, Customer: customer, Date: day, Jobs: []history.Job{{
		Title: "Design", Type: "Creative", Finished: day + 30,
		Estimated: history.HoursOf(estimated), Actual: history.HoursOf(actual),
	}}}
}

var figurePattern = regexp.MustCompile(`\d[\d,]*(\.\d+)?`)

// figures returns the numbers in a text.
func figures(tb testing.TB, text string) (numbers []float64) {
	tb.Helper()
	for _, written := range figurePattern.FindAllString(text, -1) {
		number, err := strconv.ParseFloat(strings.ReplaceAll(written, ",", ""), 64)
		must(tb, err)
		numbers = append(numbers, number)
	}
	return numbers
}

// figure returns the first number in a text.
func figure(tb testing.TB, text string) float64 {
	tb.Helper()
	numbers := figures(tb, text)
	if len(numbers) == 0 {
		tb.Fatalf("no number in %q", text)
	}
	return numbers[0]
}

// hoursBySentence does the arithmetic that a row of the precedents tells of, without the result that it states.
func hoursBySentence(tb testing.TB, sentence string) float64 {
	tb.Helper()
	n := figures(tb, sentence)
	switch has := func(part string) bool { return strings.Contains(sentence, part) }; {
	case has("counts as"):
		return n[len(n)-1]
	case has("on an estimate of"):
		return n[0] / n[1] * n[2]
	case has("times the size"), has("usually take"):
		return n[0] * n[1]
	case has("% over"):
		return n[1] * (1 + n[0]/100)
	case has("% under"):
		return n[1] * (1 - n[0]/100)
	}
	return n[0]
}

func (d drafting) opened(job int) reply { return d.site.get(d.url(fmt.Sprintf("?open=%d:1", job))) }

func TestAProposalCanBeRecomputedFromWhatThePageShows(t *testing.T) {
	t.Parallel()
	d := newSite(t).withAgency(300).draft("Website relaunch",
		"Concept\t12", "Screen design", "Frontend development\t75", "Testing", "Wedding catering\t20")
	d.press(d.opened(3), `.precedent:nth-child(4) button:contains("Pin")`)
	d.set(0, "size", "400")
	for job := 1; job <= 5; job++ {
		page, hours, weights := d.opened(job), 0.0, 0.0
		page.Find(".precedents tbody tr").Each(func(_ int, row *goquery.Selection) {
			weight := figure(t, row.Find("td").Eq(2).Text()) / 100
			hours, weights = hours+weight*hoursBySentence(t, row.Find(".arithmetic").Text()), weights+weight
		})
		sum := figure(t, page.Text(".precedents tfoot td:last-child"))
		onRow := figure(t, page.Text(fmt.Sprintf("#job-%d .job-figure b", job)))
		if math.Abs(weights-1) > 0.006 || math.Abs(hours/sum-1) > 0.015 || math.Abs(onRow/sum-1) > 0.06 {
			t.Errorf("job %d: weights of %v give %v h, the sum says %v and the row %v:\n%s",
				job, weights, hours, sum, onRow, page.Text(".precedents"))
		}
		if listed := page.Find(".precedent").Length(); listed != map[bool]int{true: 10}[job < 5] {
			t.Errorf("job %d lists %d precedents", job, listed)
		}
	}
}

func TestWorkOfAnotherTradeHasNoPrecedentsAndLeavesTheOthersAlone(t *testing.T) {
	t.Parallel()
	for _, size := range []string{"", "200"} {
		d := websiteDraft(t)
		before := d.set(0, "size", size).Text("#job-3 .job-figure")
		page := d.do("/jobs", "title", "Wedding catering")
		if page.Find("#job-4 .job-figure").Length() > 0 || !strings.Contains(page.Text("#job-4"), "has not done this") {
			t.Errorf("without own hours: %s", page.Text("#job-4"))
		}
		page = d.set(4, "own", "80")
		if page.Text("#job-3 .job-figure") != before || !strings.Contains(page.Text("#job-4"), "has not done this") {
			t.Errorf("size %q: %s became %s", size, before, page.Text("#job-3 .job-figure, #job-4"))
		}
	}
}

func TestAddingAndRemovingJobsKeepsTheSizesFactor(t *testing.T) {
	t.Parallel()
	d := newSite(t).withAgency(300).draft("Website", "Concept", "Screen design", "Frontend development")
	before := d.set(0, "size", "300").Text("#job-1 .job-figure")
	smaller := d.do("/jobs/3/remove")
	if size := d.stored().Size.Value; smaller.Text("#job-1 .job-figure") != before || size > 250 {
		t.Errorf("%s became %s, at a size of %v", before, smaller.Text("#job-1 .job-figure"), size)
	}
	d.do("/jobs", "title", "Frontend development")
	if size := d.stored().Size.Value; math.Abs(size-300) > 1e-6 {
		t.Errorf("with the job again, the size is %v", size)
	}
}

func TestACorrectedSlipLeavesTheOtherProposalsAsTheyWere(t *testing.T) {
	t.Parallel()
	d := newSite(t).withAgency(300).draft("Website", "Concept", "Screen design", "Tide calendar\t16")
	before := d.set(0, "size", "300").Text("#job-1 .job-figure")
	d.set(3, "own", "1000000")
	if after := d.set(3, "own", "16").Text("#job-1 .job-figure"); after != before {
		t.Errorf("%s became %s", before, after)
	}
}

func TestIgnoringAPrecedentChangesTheProposalUntilItIsRestored(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	for _, button := range []string{"Ignore job", "Ignore project"} {
		before := d.advised().Proposals[2]
		page := d.press(d.opened(3), `.precedent button:contains("`+button+`")`)
		after := d.advised().Proposals[2]
		if after.P50 == before.P50 || after.Precedents[0].Job == before.Precedents[0].Job {
			t.Errorf("%s left the proposal at %v", button, after.P50)
		}
		d.press(page, "#ignored button")
		if restored := d.advised().Proposals[2].P50; restored != before.P50 {
			t.Errorf("after %s and restoring: %v, want %v", button, restored, before.P50)
		}
	}
}

func TestALeadFindsPrecedentsPinsThemAndGoesByTheseOnly(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.seedHistory([]history.Project{
		finished("A", "Bergbahn", 10, 15), finished("B", "Seehotel", 20, 50), finished("C", "Kino", 5, 5),
	})
	d := s.draft("Fair", "Booth graphics\t8")
	find := func(text string) reply {
		return s.fragment(http.MethodGet, d.url("/jobs/1/precedents?q="+url.QueryEscape(text)), nil)
	}
	s.searchFor("q=design")
	d.press(find("bergbahn"), "button")
	d.press(find("seehotel design"), "button")
	if left := find("design"); left.Find("li").Length() != 1 || !strings.Contains(left.Text("li"), "Kino") {
		t.Errorf("the search still offers: %s", left.Text("li"))
	}
	// The two ran to 1.5 and 2.5 times their estimates. Without them the 8 h stand.
	if half := d.page().Text("#job-1 .job-figure b"); half != "12 h" {
		t.Errorf("half of the weight gives %s", half)
	}
	if only := d.set(1, "only-pinned", "on").Text("#job-1 .job-figure b"); only != "16 h" {
		t.Errorf("all of the weight gives %s", only)
	}
	page := d.press(d.opened(1), `.precedent:contains("Seehotel") button:contains("Ignore project")`)
	if pinned := d.stored().Jobs[0].Pinned; page.Text("#job-1 .job-figure b") != "12 h" || len(pinned) != 1 {
		t.Errorf("after ignoring one: %s, pinned %v", page.Text("#job-1 .job-figure b"), pinned)
	}
	if gone := d.try("/jobs/1/pin?project=1&past=999"); gone.Status != http.StatusNotFound {
		t.Errorf("pinning no job: %d", gone.Status)
	}
}

func TestThePageSaysWhichProposalsMovedAndWhy(t *testing.T) {
	t.Parallel()
	d := newSite(t).withAgency(300).draft("Website", "Concept", "Screen design\t30")
	hours := func(page reply) float64 { return figure(t, page.Text("#job-1 .job-figure b")) }
	wantNote := func(page reply, cause string, from float64) {
		t.Helper()
		move := fmt.Sprintf("“Concept” from %v to %v h", from, hours(page))
		if note := page.Text("#moves"); !strings.HasPrefix(note, cause) || !strings.Contains(note, move) {
			t.Errorf("got %q, want %q and %q", note, cause, move)
		}
	}
	first := hours(d.do("/accept-all"))
	if note := d.page().Text("#moves"); note != "" {
		t.Errorf("accepting moved something: %s", note)
	}
	d.set(0, "slider", "2.3")
	dragged := d.set(0, "slider", "2.5")
	wantNote(dragged, "Set the size to 316 h.", first)
	if strings.Contains(dragged.Text("#moves"), "Screen design") {
		t.Errorf("a job with own hours moved: %s", dragged.Text("#moves"))
	}
	if row := d.set(2, "note", "Ask").Text("#job-1"); !strings.Contains(row, "Last cause: Set the size to 316 h.") {
		t.Errorf("the accepted row says: %s", row)
	}
	d.press(d.page(), "#undo")
	wantNote(d.press(d.page(), "#undo"), "Undid: Set the size", hours(dragged))

	d.set(0, "size", "100")
	last := hours(d.page())
	var long []history.Project
	for i := range 40 {
		project := finished(fmt.Sprint("L", i), "Bergbahn", 300, 300)
		project.Date, project.Jobs[0].Title = history.NewDate(2026, 5, 1), "Concept"
		project.Jobs[0].Finished = project.Date + 20
		long = append(long, project)
	}
	d.site.seedHistory(long)
	wantNote(d.page(), "The history", last)
}

func TestAnOfferStartedFromAProjectIsExpectedToTakeAboutAsLong(t *testing.T) {
	t.Parallel()
	s := newSite(t).withAgency(300)
	records, err := s.app.Snapshots.Records(s.ctx())
	must(t, err)
	for i := 0; i < len(records.Evidence); i += 15 {
		project := &records.Evidence[i]
		form := url.Values{"from": {fmt.Sprint(project.ID)}, "actual": {"on"}}
		for _, job := range project.Jobs {
			form.Add("job", fmt.Sprint(job.ID))
		}
		page := s.post("/offers", form)
		_, took := project.Totals()
		expected := figures(t, page.Text("#total-range b"))
		if took.Value < expected[0] || took.Value > expected[1] {
			t.Errorf("%s took %v, and is told %v", project.Key, took, expected)
		}
		if quoted := figure(t, page.Text("#quoted")); math.Abs(quoted-took.Value) > 0.1 {
			t.Errorf("%s took %v, and is offered at %v", project.Key, took, quoted)
		}
		first := s.get(page.Path + "?open=1:1").Text(".precedent:first-child")
		if !strings.Contains(first, project.Name()) || !strings.Contains(first, "of the same size") {
			t.Errorf("%s: the first precedent is %s", project.Key, first)
		}
	}
}
