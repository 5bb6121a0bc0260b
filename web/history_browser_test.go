package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"precedent/internal/history"
	"precedent/internal/sample"
	"precedent/views/ui"
)

func TestFindingAndTendingInTheBrowser(t *testing.T) {
	b := historySite(t, sample.Generate(600, 3, history.NewDate(2026, 6, 1))).newBrowser()
	b.open("/history")
	b.look("history")
	b.fill("[name=q]", "websit migraton")
	b.waitFor("#history-results", "with a similar spelling")
	b.waitUntil(`location.search.includes("migraton")`)
	b.keys("\t\t\t2025")
	b.waitUntil(`location.search.includes("year=2025")`)
	b.look("history-search")

	b.click("#history-results .title-link")
	b.press("Exclude from the evidence")
	b.look("history-project")
	b.fill("[name=reason]", "Done at cost\r")
	b.waitFor("main .notice", "Done at cost")
	b.look("history-project-excluded")
	b.click(".history-facts a")
	b.waitFor(".stats", "Projects over their estimate")
	b.look("history-customer")
	b.open("/customers")
	b.look("history-customers")

	b.press("Cross-booked")
	b.press("The hours are real")
	b.waitFor("tbody", "Confirmed")
	b.look("history-cross-booked")

	b.press("Left out")
	b.fill("[name=type]", "Test")
	b.waitUntil(element("#completions:not([hidden]) [data-value=Testing]"))
	b.keys("\t01012021")
	b.fill("[name=reason]", "Automated since\r")
	b.waitFor(".form-note", "no job type “Test”")
	b.fill("[name=type]", "Testing\r")
	b.waitFor("main", "Automated since")
	b.look("history-left-out")

	b.press("Spellings")
	b.click("#customers [name=spelling]:not([type=hidden])")
	b.keys(kb.ArrowDown)
	b.waitUntil(element("#completions:not([hidden]) li"))
	b.keys(kb.ArrowDown + "\t")
	b.waitUntil(element("#customers [name=spelling]:not([type=hidden])") + `.value !== ""`)
	b.click("#customers .history-rule button")
	b.waitFor("#customers", "counts as")
	b.look("history-spellings")
}

func TestHistoryPagesHoldVeryLongNames(t *testing.T) {
	long := strings.Repeat("Donaudampfschiff", 12)
	project := pastProject(long, long, long, long+" 12345.25 98765.75", "Open - open")
	project.Contact, project.Lead, project.Lesson = long, long, long
	project.Attributes = []history.Attribute{{Name: long, Value: long}}
	b := historySite(t, []history.Project{project, pastProject("twin", "", long+" AG", long+"s 1 2")}).newBrowser()
	for name, path := range map[string]string{
		"list": "/history", "project": b.site.pastURL(long), "merge": b.site.pastURL(long) + "/merge", "customers": "/customers", "customer": ui.CustomerURL(long + " AG"), "spellings": spellingsPath,
	} {
		b.open(path)
		b.waitFor("main", long)
		b.look("history-long-" + name)
	}
}
