package web

import (
	"net/http"
	"net/url"
	"testing"

	"precedent/internal/table/tabletest"
	"precedent/views/tableview"
)

func (s *site) inventedTable(rows int) (id string) {
	id, err := s.app.Tables.Upload(s.ctx(), "Invented", []byte(tabletest.InventedCSV(rows, 0)))
	must(s.tb, err)
	return id
}

func TestTablePlanTakesAQuery(t *testing.T) {
	site := newSite(t)
	id := site.inventedTable(2000)
	path := tableview.URL(id, "/plan")
	site.get(path).mustSay(t, "#plan-result", "What could you change?")

	page := site.post(path+"/query", url.Values{"query": {"@attribute size 40..70\r\n@attribute platform site\r\n@attribute ?complexity low..high"}})
	page.mustSay(t, ".plan-steps li:first-child", "complexity: low", "Holds up")
	if from, ticked := page.Find(`[name="from:size"]`).AttrOr("value", ""), page.Find(".plan-form :checked").Length(); from != "40" || ticked != 5 {
		t.Errorf("the form shows a size from %q and %d ticks", from, ticked)
	}

	refused := site.post(path+"/query", url.Values{"query": {"@attribute ?<b>colour</b> red"}})
	refused.mustSay(t, ".notice.bad", `no column "<b>colour</b>"`)
	refused.mustSay(t, "textarea", "@attribute ?<b>colour</b> red")
	site.fragment(http.MethodPost, path, url.Values{"from:size": {"9"}, "to:size": {"2"}}).mustSay(t, "#plan-result", "lower end first")
	site.get(path).mustSay(t, "textarea", "@attribute size 40..70")
	site.fragment(http.MethodPost, path, nil).mustSay(t, "#plan-result", "What could you change?")

	site.get(tableview.URL(site.inventedTable(8), "/plan")).mustSay(t, "main", "at least 12 past projects")
	site.get("/cocomo?table="+id).mustSay(t, "#cocomo-forecast", "Calibrated to 2,000 projects")
	must(t, site.app.Tables.Delete(site.ctx(), id))
	site.get("/cocomo?table="+id).mustSay(t, "#plan-result .notice", "table")
}

func TestTablePlanInBrowser(t *testing.T) {
	site := newSite(t)
	b := site.newBrowser()
	b.open(tableview.URL(site.inventedTable(2000), "/plan"))
	b.fill(`[name="from:size"]`, "40")
	b.fill(`[name="to:size"]`, "70")
	b.press("site")
	b.click(`[name="change:complexity"]`)
	b.waitFor(".plan-steps", "complexity: low")
	b.press("Modify")
	b.press("Take this")
	b.waitFor("#plan-taken", "complexity: medium")
	b.open(b.path())
	b.waitFor("#plan-taken", "complexity: medium")
	b.look("table-plan")
	b.press("Undo")
	b.waitFor("#plan-taken", "Accept the steps")
	b.press("Ignore")
	b.waitFor(".plan-steps li.ignored", "Ignored")
}
