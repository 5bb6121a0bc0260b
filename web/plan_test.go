package web

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/views/ui"
)

// shopHistory has projects that take their estimate, and half as much again if they include a web shop.
func shopHistory(count int) []history.Project {
	projects := make([]history.Project, count)
	for i := range projects {
		key, hours, day := fmt.Sprint("P", i), 60+float64(i*37%90), history.NewDate(2024, 1, 1)+history.Date(i)
		job := func(title string, estimated, actual float64) history.Job {
			return history.Job{Title: title, Type: title, Finished: day + 30, Estimated: history.HoursOf(estimated), Actual: history.HoursOf(actual)}
		}
		projects[i] = history.Project{
			Key: key, Title: "Website " + key, Customer: fmt.Sprint("Customer ", i%7), Lead: "Kim", Date: day,
			Attributes: []history.Attribute{{Name: "division", Value: []string{"Web", "Print"}[i/3%2]}},
			Jobs:       []history.Job{job("Build", hours, math.Round(hours*(1+0.1*math.Sin(float64(i)))))},
		}
		if i%3 > 0 {
			projects[i].Jobs = append(projects[i].Jobs, job("Web shop", hours/2, hours/2))
		}
	}
	return projects
}

func (s *site) shopOffer() *offer.Offer {
	o := &offer.Offer{Title: "Website", Customer: "Customer 1", Lead: "Kim"}
	o.Add(offer.Job{Title: "Build", Type: "Build", Own: history.HoursOf(100)})
	o.Add(offer.Job{Title: "Web shop", Type: "Web shop", Own: history.HoursOf(40), Optional: true})
	must(s.tb, s.app.Offers.Create(s.ctx(), o, "Created"))
	return o
}

func (r reply) mustSay(tb testing.TB, selector string, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if got := r.Text(selector); !strings.Contains(got, text) {
			tb.Errorf("%s (status %d): no %q in %q", r.Path, r.Status, text, got)
		}
	}
}

func TestOfferPlanKeepsChoicesAndDecisions(t *testing.T) {
	site := newSite(t)
	path := ui.OfferURL(site.shopOffer().ID, "/plan")
	site.get(path).mustSay(t, "main", "Too little history")
	site.seedHistory(shopHistory(240))
	site.get(path).mustSay(t, ".plan-steps li:first-child", "Leave out “Web shop”", "Holds up", "20 times in 20")

	decide := func(verdict, instead string) reply {
		return site.fragment(http.MethodPost, path+"/decisions", url.Values{"attribute": {"Web shop"}, "value": {"without"}, "verdict": {verdict}, "instead": {instead}})
	}
	decide("modified", "with").mustSay(t, "#plan-taken", "Include “Web shop”")
	if got := decide("modified", "half"); got.Status != http.StatusConflict {
		t.Errorf("a value that is no choice: status %d", got.Status)
	}
	decide("accepted", "")
	site.restart(func() {})
	site.get(path).mustSay(t, "#plan-taken", "Leave out “Web shop”", "Change−")

	site.post(path, nil).mustSay(t, "#plan-result", "Nothing can change yet")
	site.post(path, url.Values{"change:Web shop": {"on"}}).mustSay(t, ".plan-steps", "Accepted")
	decide("", "").mustSay(t, "#plan-taken", "Accept the steps")
}

func TestOfferPlanInBrowser(t *testing.T) {
	site := newSite(t)
	site.seedHistory(shopHistory(240))
	b := site.newBrowser()
	b.open(ui.OfferURL(site.shopOffer().ID, "/plan"))
	b.press("Accept")
	b.waitFor("#plan-taken", "Leave out “Web shop”")
	b.look("offer-plan")
	b.keys("\r") // the focus has passed to Undo
	b.waitFor("#plan-taken", "Accept the steps")
	b.click(`[name="change:Web shop"]`)
	b.waitUntil(`!document.querySelector("#plan-result").innerText.includes("Web shop")`)
}

func TestCocomoInBrowser(t *testing.T) {
	b := newSite(t).newBrowser()
	b.open("/cocomo")
	b.waitFor("#cocomo-steps", "Tools: high")
	b.look("cocomo")
	b.click(`[name="change:tool"]`)
	b.waitUntil(`!document.querySelector("#cocomo-steps").innerText.includes("Tools")`)
	b.fill(`[name="from:size"]`, "30")
	b.waitFor("#plan-result", "Put the lower end first")
	b.fill(`[name="to:size"]`, "40")
	b.waitUntil(`location.search.includes("size=40") && document.querySelector("#cocomo-forecast")`)
	estimate := b.text("#cocomo-forecast")
	b.open(b.path())
	if got := b.text("#cocomo-forecast"); got != estimate {
		t.Errorf("the address lost the answers: %q, then %q", estimate, got)
	}
}
