package web

import (
	"strings"
	"testing"

	"precedent/internal/table/tabletest"
)

func TestBrowserKeepsFormsAndResultsAcrossTabs(t *testing.T) {
	s := newSite(t)
	b, path := s.newBrowser(), s.addTable(tabletest.InventedCSV(40, 0))
	goTo := func(tab, selector, text string) {
		t.Helper()
		b.click(`.tabs a[href^="` + path + tab + `"]`)
		b.waitFor(selector, text)
	}
	b.open(path + "/estimate")
	b.fill(`[name="value.size"]`, "150")
	goTo("/compare", "main", "Which method suits")
	b.press("Choose methods and settings")
	b.click(`[name=method][value=tabu]`)
	b.press("Run the comparison")
	b.waitFor("#verdict", "came closest")
	goTo("/estimate", "#drivers", "size 150")
	goTo("/compare", "#verdict", "came closest")
	if strings.Contains(b.text("#measures"), "Tabu") {
		t.Error("the comparison is not the one that was run")
	}
	b.click(`#verdict a[href*="method=mswr"]`)
	b.waitFor("#range", "Stepwise regression")
	goTo("/plan", "main", "Your project")
	goTo("/estimate", "#range", "Stepwise regression")
	if size := b.value(`[name="value.size"]`); size != "150" {
		t.Errorf("the size is %q", size)
	}
}
