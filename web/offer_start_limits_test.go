package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sheet"
)

func TestAnyImportedProjectCanStartAnOffer(t *testing.T) {
	t.Parallel()
	day := history.NewDate(2026, 3, 2)
	project := history.Project{Key: "P1", Title: "Portal", Date: day}
	for i := range 200 {
		project.Attributes = append(project.Attributes, history.Attribute{Name: fmt.Sprintf("fact%03d", i), Value: "yes"})
	}
	for i := range offer.MaxJobs + 1 {
		project.Jobs = append(project.Jobs, history.Job{Title: fmt.Sprint("Part ", i), Finished: day, Actual: history.HoursOf(2)})
	}
	site := newSite(t)
	site.seedHistory([]history.Project{project})

	page := site.get("/offers/new?from=1")
	expectText(t, page, "#start", "first 500 of 501")
	form := url.Values{}
	for _, field := range page.Find("#new-offer input[value]:not([type=checkbox]), #new-offer input[checked]").EachIter() {
		form.Add(field.AttrOr("name", ""), field.AttrOr("value", ""))
	}
	site.post("/offers", form)
	if o := (drafting{site, 1}).stored(); len(o.Jobs) != 500 || len(o.Attributes) != 16 {
		t.Errorf("the offer has %d jobs and %d attributes", len(o.Jobs), len(o.Attributes))
	}
}

func TestTheAPITakesAsManyAttributesAsAnImport(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	for count, want := range map[int]int{sheet.MaxColumns: http.StatusOK, offer.MaxAttributes + 1: http.StatusRequestEntityTooLarge} {
		attributes := map[string]string{}
		for i := range count {
			attributes[fmt.Sprint("fact", i)] = "yes"
		}
		body, err := json.Marshal(map[string]map[string]string{"attributes": attributes})
		must(t, err)
		if got := site.postBody("/api/recommend", "application/json", string(body)); got.Status != want {
			t.Errorf("%d attributes: %d %.200s", count, got.Status, got.Body)
		}
	}
}
