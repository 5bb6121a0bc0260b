package web

import (
	"net/http"
	"net/url"
	"strconv"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sample"
	"precedent/views/ui"
)

// withAgency gives the site the history of an invented agency.
func (s *site) withAgency(projects int) *site {
	s.tb.Helper()
	s.seedHistory(sample.Generate(projects, 7, history.NewDate(2026, 6, 1)))
	return s
}

func (s *site) seedHistory(projects []history.Project) {
	s.tb.Helper()
	must(s.tb, s.app.Sources.Seed(s.ctx(), "Invented history", projects))
}

// drafting is an offer, edited through HTTP as its page would.
type drafting struct {
	site *site
	id   offer.ID
}

// draft starts an offer. Each job is a title, or a title, a tab and own hours.
func (s *site) draft(title string, jobs ...string) drafting {
	s.tb.Helper()
	created := s.post("/offers", url.Values{"title": {title}})
	id, err := strconv.Atoi(created.Path[len("/offers/"):])
	must(s.tb, err)
	d := drafting{s, offer.ID(id)}
	for _, job := range jobs {
		d.do("/jobs", "pasted", job)
	}
	return d
}

func (d drafting) url(rest string) string { return ui.OfferURL(d.id, rest) }

// try posts names and values in turn.
func (d drafting) try(path string, pairs ...string) reply {
	d.site.tb.Helper()
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return d.site.fragment(http.MethodPost, d.url(path), form)
}

// do is try for what must succeed.
func (d drafting) do(path string, pairs ...string) reply {
	d.site.tb.Helper()
	answer := d.try(path, pairs...)
	if answer.Status != http.StatusOK {
		d.site.tb.Fatalf("POST %s %q: %d %s", path, pairs, answer.Status, answer.Body)
	}
	return answer
}

func (d drafting) page() reply { return d.site.get(d.url("")) }

// set saves a field from a page that is up to date.
func (d drafting) set(job int, field, value string) reply {
	d.site.tb.Helper()
	id := strconv.Itoa(job)
	was := d.site.get(d.url("?open="+id+":5")).Find("#field-"+id+"-"+field).AttrOr("data-saved", "")
	return d.do("/field", "job", id, "field", field, "value", value, "was", was)
}

func (d drafting) stored() *offer.Offer {
	d.site.tb.Helper()
	o, err := d.site.app.Offers.Get(d.site.ctx(), d.id)
	must(d.site.tb, err)
	return o
}

// press posts to where the first button that the selector matches on a page would.
func (d drafting) press(page reply, selector string) reply {
	d.site.tb.Helper()
	button := page.Find(selector).First()
	address, ok := button.Attr("data-post")
	if !ok {
		d.site.tb.Fatalf("no button matches %s", selector)
	}
	return d.do(address[len(d.url("")):], "was", button.AttrOr("data-was", ""), "seen", button.AttrOr("data-seen", ""))
}
