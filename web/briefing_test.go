package web

import (
	"encoding/json"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"precedent/internal/app/advice"
	"precedent/internal/offer"
)

const enquiry = `We would like a new website, and our staff need training.
We also need a tide calendar <img src=x> for the harbour.

We don't need a blog.

Our budget is CHF 21,620 including VAT. It must be live by 1 May 2090.

Kind regards
Ann Lee
Oak Teas Ltd`

// drafted is the offer that one click makes of the enquiry, among the ten past websites.
func drafted(s *site) drafting {
	s.tb.Helper()
	s.seedHistory(websites())
	created := s.post("/offers", url.Values{"briefing": {enquiry}, "draft": {"1"}})
	id, err := strconv.Atoi(strings.TrimPrefix(created.Path, "/offers/"))
	must(s.tb, err)
	return drafting{s, offer.ID(id)}
}

func (s *site) postBody(path, contentType, body string) reply {
	s.tb.Helper()
	request, err := http.NewRequestWithContext(s.tb.Context(), http.MethodPost, s.http.URL+path, strings.NewReader(body))
	must(s.tb, err)
	request.Header.Set("Content-Type", contentType)
	return s.do(request)
}

func TestABriefingFillsInTheFields(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	site.seedHistory(websites())
	site.saveSettings("/settings", "vat", "8.1")
	page := site.fragment(http.MethodPost, "/offers/new/starts", url.Values{"briefing": {enquiry}})
	for field, want := range map[string]string{
		"title": "Website", "customer": "Oak Teas Ltd", "contact": "Ann Lee", "deadline": "2090-05-01", "language": "en",
		"budget": "20000", // 21,620 / 1.081
	} {
		if got := page.Find("[data-fills="+field+"]").AttrOr("value", ""); got != want {
			t.Errorf("%s is %q", field, got)
		}
	}
	page = site.fragment(http.MethodPost, "/offers/new/starts", url.Values{"briefing": {"Our budget is £9,000."}})
	if expectText(t, page, "#first-draft", "That is in GBP"); page.Find("[data-fills=budget]").AttrOr("value", "") != "" {
		t.Error("pounds were taken for francs")
	}
}

func TestTheBriefingShowsWhatTheOfferCovers(t *testing.T) {
	t.Parallel()
	d := drafted(newSite(t))
	var jobs []string
	for _, job := range d.stored().Jobs {
		jobs = append(jobs, job.Title+":"+string(job.Priority))
	}
	if got := strings.Join(jobs, " "); got != "Build: Design: Training:must Photos:" {
		t.Errorf("the draft has %s", got)
	}
	page := d.page()
	expectText(t, page, ".briefing-text mark.covered", "need training")
	expectText(t, page, ".briefing-text mark.open", "tide calendar <img src=x>")
	expectText(t, page, ".briefing-text mark.excluded", "blog")
	if got := page.Find(".briefing-text").Text(); got != enquiry {
		t.Errorf("the briefing reads %q", got)
	}

	page = d.do("/jobs/3/remove")
	expectText(t, page, "#requests", "need training", "The offer lacks this job.")
	page = d.press(page, "#requests li [data-post*=ignore]")
	if expectText(t, page, "#ignored", "Training"); strings.Contains(page.Text("#requests"), "training") {
		t.Error("an ignored request is still listed")
	}
	accept := strings.TrimPrefix(page.Find("#requests form").AttrOr("data-post", ""), d.url(""))
	page = d.do(accept, "title", "Tide widget")
	expectText(t, page, ".briefing-text mark.covered", "tide calendar")
	if page = d.press(page, "#exclude"); page.Find("#requests").Length() > 0 || !d.stored().RulesOut("News and blog") {
		t.Errorf("%q is not included, and open is %q", d.stored().NotIncluded, page.Text("#requests"))
	}
}

func TestASentOfferTeachesTheNextDraft(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := drafted(site)
	accept := strings.TrimPrefix(d.page().Find("#requests form").AttrOr("data-post", ""), d.url(""))
	d.do(accept, "title", "Tide widget")
	for job := 1; job <= 5; job++ {
		d.setPrice(job, "price", "1000")
	}
	next := func() string { return site.postBody("/api/draft", "text/plain", "Please add a tide calendar.").Body }
	before := next()
	d.set(0, "customer", "Oak Teas Ltd")
	expectText(t, d.step("send"), "#answer", "awaits an answer")
	if after := next(); strings.Contains(before, "Tide widget") || !strings.Contains(after, "Tide widget") {
		t.Errorf("before sending: %s\nafter: %s", before, after)
	}
}

func TestTheAPIDraftsWhatThePageDoes(t *testing.T) {
	t.Parallel()
	d := drafted(newSite(t))
	var draft advice.FirstDraft
	mail := "From: Ann Lee <ann@oakteas.example>\r\n\r\n" + enquiry
	must(t, json.Unmarshal([]byte(d.site.postBody("/api/draft", "message/rfc822", mail).Body), &draft))
	d.set(0, "title", draft.Title)
	d.set(0, "customer", draft.Customer)
	d.set(0, "contact", draft.Contact)
	advised, err := d.site.app.Offers.Advise(d.site.ctx(), d.stored())
	must(t, err)
	if len(draft.Jobs) != len(advised.Proposals) {
		t.Fatalf("got %+v", draft.Jobs)
	}
	for i, job := range draft.Jobs {
		want := advised.Proposals[i].P50
		if job.Job != advised.Offer.Jobs[i].Title || math.Abs(job.P50.Value-want) > 0.01 {
			t.Errorf("%s has %v, and on the page %v", job.Job, job.P50, want)
		}
	}
	for body, want := range map[string]string{
		" ": "is empty", "\x00\x01\x00\x00": "no plain text", strings.Repeat("a ", 25_001): "50,000",
	} {
		if got := d.site.postBody("/api/draft", "text/plain", body); got.Status < 400 || !strings.Contains(got.Body, want) {
			t.Errorf("got %d %s, want %q", got.Status, got.Body, want)
		}
	}
}

func TestTheAPIGivesNoHoursToARecurringJob(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	site.seedHistory(websites())
	var draft advice.FirstDraft
	const text = "We would like a new website with hosting, and our staff need training."
	must(t, json.Unmarshal([]byte(site.postBody("/api/draft", "text/plain", text).Body), &draft))
	proposed := map[string]bool{}
	for _, job := range draft.Jobs {
		proposed[job.Job] = job.P50.Known
	}
	if hours, drafted := proposed["Hosting"]; !drafted || hours || !proposed["Training"] {
		t.Errorf("these have hours: %v", proposed)
	}
}

func TestAJobForARequestIsChargedAsOftenAsItsService(t *testing.T) {
	t.Parallel()
	d := drafted(newSite(t))
	accept := strings.TrimPrefix(d.page().Find("#requests form").AttrOr("data-post", ""), d.url(""))
	d.do(accept, "title", "Hosting")
	if jobs := d.stored().Jobs; jobs[len(jobs)-1].Period != offer.Yearly {
		t.Errorf("got %+v", jobs[len(jobs)-1])
	}
}

func TestLineBreaksAndSpacesOfAnyKindGiveTheSameDraft(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	site.seedHistory(websites())
	want := site.postBody("/api/draft", "text/plain", enquiry).Body
	odd := strings.NewReplacer("\n", "\r", " ", "\u00a0").Replace(enquiry)
	if got := site.postBody("/api/draft", "text/plain", odd).Body; got != want || !strings.Contains(got, "Ann Lee") {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestThePriceTabAcceptsADraftsProposals(t *testing.T) {
	t.Parallel()
	d := drafted(newSite(t))
	page := d.press(d.site.get(d.url("/price")), "#accept-all")
	if page.Find("#price-lines").Length() == 0 || page.Find("#accept-all").Length() > 0 {
		t.Errorf("the page says %s", page.Text("#price"))
	}
	for _, job := range d.stored().Jobs {
		if job.Decision != offer.Accepted {
			t.Errorf("%s is not accepted", job.Title)
		}
	}
}
