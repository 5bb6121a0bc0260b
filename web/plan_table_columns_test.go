package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/table/tabletest"
)

func TestAPlanOutlastsChangesToItsColumns(t *testing.T) {
	s := newSite(t)
	path := s.addTable(tabletest.InventedCSV(2000, 0))
	plan := path + "/plan"
	decide := func(attribute, value, verdict string) int {
		return s.post(plan+"/decisions", url.Values{"attribute": {attribute}, "value": {value}, "verdict": {verdict}}).Status
	}
	s.post(plan+"/query", url.Values{"query": {"@attribute size 40..70\n@attribute ?complexity low..high\n@attribute ?platform"}})
	decide("complexity", "low", "accepted")
	decide("platform", "site", "accepted")
	if status := decide("platform", "shop", "accepted"); status != http.StatusConflict {
		t.Errorf("the opposite step got status %d", status)
	}
	s.get(plan).mustSay(t, ".plan-steps", "Your plan has site instead.")

	s.correct(path, "2", "out", "rating", "")
	s.fragment(http.MethodPost, plan, url.Values{"change:platform": {"on"}})
	page := s.get(plan)
	page.mustSay(t, "#plan-result", "complexity is left out of the table")
	page.mustSay(t, "#plan-shelved", "complexity: low.", "no longer uses this column")
	page.mustSay(t, "#plan-taken", "platform: site")
	b := s.newBrowser()
	b.open(plan)
	b.look("table-plan-shelved")

	s.correct(path, "2", "attribute", "category", "")
	s.get(plan).mustSay(t, "#plan-result", "What was said of complexity no longer fits", "platform: site")
	s.correct(path, "2", "attribute", "rating", "low, medium, high")
	s.get(plan).mustSay(t, "#plan-taken", "complexity: low", "platform: site")

	s.fragment(http.MethodPost, plan, nil).mustSay(t, "#plan-shelved", "complexity: low", "platform: site")
	if decide("complexity", "low", ""); strings.Contains(s.get(plan).Text("#plan-shelved"), "complexity") {
		t.Error("a shelved step cannot be undone")
	}
}
