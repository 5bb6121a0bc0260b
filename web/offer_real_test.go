package web

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"precedent/internal/reconcile"
	"precedent/internal/testenv"
)

func TestDraftingOnARealFirmsHistory(t *testing.T) {
	t.Parallel()
	projects, err := reconcile.ReadFile(t.Context(), testenv.Shared(t, "histories/sip.csv"))
	must(t, err)
	site := newSite(t)
	site.seedHistory(projects)
	b := site.newBrowser()
	b.open("/history")
	b.fill("input[type=search]", "reinsurence report")
	b.waitUntil(`location.search.includes("report") && document.querySelector("main mark")`)
	b.look("sip-search")

	b.open("/offers/new")
	b.fill("[name=title]", "Claims reporting")
	b.fill("[name=customer]", "PC2")
	b.fill("[name=briefing]", "New claims report for the diary, exported to Excel")
	b.waitFor("#starts", "same customer")
	b.look("sip-new")
	b.press("Start an empty offer")
	b.waitUntil(`document.activeElement.id === "add-title"`)
	for _, job := range []string{"New claims report\t\t14", "Export claims to Excel\t\t7", "Fix diary event screen", "Release to live\t\t2"} {
		b.keys(job + kb.Enter)
		b.saved()
	}
	b.click("#job-1 [data-accept]")
	b.click("#job-2 [data-modify]")
	b.keys("9" + kb.Enter)
	b.click("#job-4 .job-ignore")
	b.click("#open-3")
	b.waitFor("#panel-3", "8 times in 10")
	strongest := b.text("#panel-3 .precedent")
	b.click("#panel-3 .precedent .link:last-child")
	b.waitUntil(element("#ignored"))
	x, y := b.centre(element("#field-0-slider"))
	b.drag(x-40, y, x-20, y, func() {})
	b.waitFor("#size", "Back to automatic")
	b.saved()
	b.look("sip-offer")

	before := b.text("#jobs")
	site.restart(func() {})
	b.open("/offers/1?open=3:5")
	if after := b.text("#jobs"); after != before || b.text("#panel-3 .precedent") == strongest {
		t.Errorf("before the restart: %s\nafter: %s", before, after)
	}
}
