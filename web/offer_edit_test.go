package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
	"precedent/internal/offer"
)

func jobTitles(o *offer.Offer) (titles []string) {
	for _, job := range o.Jobs {
		titles = append(titles, job.Title)
	}
	return titles
}

func TestHoursMayBeTypedInSeveralWays(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Flyer", "Layout")
	for _, c := range []struct {
		typed string
		want  float64
	}{{"1.5", 1.5}, {"2,5", 2.5}, {"1:45", 1.75}, {"90m", 1.5}, {"2d", 16}} {
		d.set(1, "own", c.typed)
		if got := d.stored().Jobs[0].Own; got != history.HoursOf(c.want) {
			t.Errorf("%q gave %v, want %v", c.typed, got, c.want)
		}
	}
	for _, typed := range []string{"soon", "-3", "1e9", "NaN", "2000000"} {
		answer := d.try("/field", "job", "1", "field", "own", "value", typed, "was", "16")
		if answer.Status != http.StatusUnprocessableEntity || d.stored().Jobs[0].Own.Value != 16 {
			t.Errorf("%q: %d %s", typed, answer.Status, answer.Body)
		}
	}
}

func TestAStaleTabCannotOverwriteButCanEditOtherFields(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Flyer", "Layout\t8", "Print\t2")
	stale := d.page()
	d.set(1, "own", "9")

	refused := d.try("/field", "job", "1", "field", "own", "value", "12", "was", "8")
	if refused.Status != http.StatusConflict || !strings.Contains(refused.Body, "“9”") {
		t.Errorf("overwriting: %d %s", refused.Status, refused.Body)
	}
	if undo := d.try("/undo", "was", stale.Find("#undo").AttrOr("data-was", "")); undo.Status != http.StatusConflict {
		t.Errorf("undoing another tab's change: %d", undo.Status)
	}
	d.do("/field", "job", "2", "field", "own", "value", "3", "was", "2")
	if jobs := d.stored().Jobs; jobs[0].Own.Value != 9 || jobs[1].Own.Value != 3 {
		t.Errorf("own hours are %v and %v, want 9 and 3", jobs[0].Own, jobs[1].Own)
	}
}

func TestEditsAtTheSameMomentAreAllKept(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Flyer")
	var editors sync.WaitGroup
	for i := range 10 {
		editors.Go(func() { d.try("/jobs", "title", fmt.Sprint("Job ", i)) })
	}
	editors.Wait()
	if titles := jobTitles(d.stored()); len(slices.Compact(slices.Sorted(slices.Values(titles)))) != 10 {
		t.Errorf("jobs: %q", titles)
	}
}

func TestEveryChangeCanBeUndoneAndADragIsOne(t *testing.T) {
	t.Parallel()
	d := newSite(t).withAgency(40).draft("Flyer", "Layout\t8", "Testing\t2")
	before := d.stored()
	d.do("/jobs/2/move", "places", "-1")
	d.do("/jobs/1/remove")
	for _, position := range []string{"1", "1.5", "2"} {
		d.set(0, "slider", position)
	}
	if o := d.stored(); o.Size.Value != 100 || !slices.Equal(jobTitles(o), []string{"Testing"}) {
		t.Fatalf("size %v, jobs %q", o.Size, jobTitles(o))
	}
	for range 3 {
		d.press(d.page(), "#undo")
	}
	after := d.stored()
	if diff := cmp.Diff(before.Jobs, after.Jobs); diff != "" || after.Size.Known {
		t.Errorf("size %v, jobs: %s", after.Size, diff)
	}
	if log := d.site.get(d.url("/changes")).Text("#changes"); !strings.Contains(log, "Undid: Removed “Layout”") || !strings.Contains(log, "Demo") {
		t.Errorf("log: %s", log)
	}
}

func TestSectionsPercentagesAndOptionsAddUp(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Shop")
	d.set(0, "reserve", "none")
	d.do("/jobs", "title", "Build", "kind", "section")
	d.do("/jobs", "pasted", "Layout\tDesign\t30\r\n\r\nCheckout\t50\r\nBlog\t20\r\nManagement\t10%\r\n")
	page := d.set(4, "optional", "on")
	// 30 + 50, and a tenth of that; the optional blog is in neither.
	if section, total := page.Text("#job-1 .job-planned"), page.Text("#quoted"); section != "88" || total != "88 h" {
		t.Errorf("section %q, total %q; want 88", section, total)
	}
	d.do("/jobs", "title", "Care", "kind", "section")
	if total := d.do("/jobs", "pasted", "Hosting\t100").Text("#quoted"); total != "198 h" {
		t.Errorf("with a tenth of 180: %q", total)
	}
	if total := d.set(5, "of-section", "on").Text("#quoted"); total != "188 h" {
		t.Errorf("with a tenth of the section's 80: %q", total)
	}
	if job := d.stored().Jobs[1]; job.Type != "Design" || job.Own.Value != 30 {
		t.Errorf("pasted job: %+v", job)
	}
}

func TestMarkupStaysTextOnEveryPageOfAnOffer(t *testing.T) {
	t.Parallel()
	const markup = `"><img src=x class=injected>&amp;`
	d := newSite(t).draft(markup, markup+"\t"+markup+"\t3")
	for _, field := range []string{"customer", "contact", "lead", "briefing"} {
		d.set(0, field, markup)
	}
	d.set(1, "note", "</textarea>"+markup)
	d.site.post(d.url("/review/comment"), url.Values{"job": {"1"}, "text": {markup}})
	for _, path := range []string{"/", "/offers/new?copy=1", d.url("?open=1:5"), d.url("/review"), d.url("/changes"), d.url("/price"), d.url("/send")} {
		if page := d.site.get(path); page.Find(".injected").Length() > 0 || !strings.Contains(page.Text("main"), markup) {
			t.Errorf("%s does not show the title as typed", path)
		}
	}
}

func TestCopiesTemplatesAndDeletedOffers(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := site.draft("Annual report", "Layout\t8")
	d.set(0, "customer", "Alpenvelo")
	site.post(d.url("/template"), nil)

	found := site.fragment(http.MethodPost, "/offers/new/starts", url.Values{"title": {"Reports 2027"}})
	if text := found.Text("#starts"); !strings.Contains(text, "Templates") || !strings.Contains(text, "Copy this offer") {
		t.Errorf("starts: %s", text)
	}
	fromTemplate := site.post("/offers", url.Values{"copy": {"2"}})
	if fromTemplate.Find("#field-1-own").AttrOr("value", "") != "8" || strings.Contains(fromTemplate.Body, "Alpenvelo") {
		t.Errorf("from the template: %s", fromTemplate.Text("main"))
	}

	site.post(d.url("/delete"), nil)
	if d.try("/jobs", "title", "More").Status != http.StatusConflict || site.get("/").Find("[aria-label=Deleted] li").Length() != 1 {
		t.Error("a deleted offer must be listed as deleted, and not editable")
	}
	site.post(d.url("/restore"), nil)
	d.do("/jobs", "title", "More")
}

func TestAPastProjectsActualHoursBecomePlannedHoursNeverOwnHours(t *testing.T) {
	t.Parallel()
	site := newSite(t).withAgency(40)
	records, err := site.app.Snapshots.Records(site.ctx())
	must(t, err)
	project := &records.Evidence[0]
	past := project.Jobs[1]
	site.post("/offers", url.Values{
		"from": {strconv.FormatInt(int64(project.ID), 10)}, "job": {strconv.FormatInt(int64(past.ID), 10)}, "actual": {"on"},
	})
	o := drafting{site, 1}.stored()
	want := []offer.Job{{
		ID: 1, Title: past.Title, Type: past.Type, Settled: past.Actual, Took: past.Actual,
		Pinned: []history.PastJob{{Project: project.ID, Job: past.ID}},
	}}
	if diff := cmp.Diff(want, o.Jobs); diff != "" || o.StartedFrom != project.ID || o.Title != project.Title {
		t.Errorf("title %q, from %d, jobs: %s", o.Title, o.StartedFrom, diff)
	}
}
