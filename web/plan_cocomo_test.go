package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"precedent/internal/auth"
	"precedent/internal/table/analysis"
	"precedent/internal/table/tabletest"
)

// cocomoForm describes a nominal project of 100,000 lines, but for answers such as "is:tool=n,h" and "change:tool=on".
func cocomoForm(answers ...string) url.Values {
	form := url.Values{"from:size": {"100"}}
	for _, driver := range analysis.CostDrivers() {
		form.Set("is:"+driver.Name, "n")
	}
	for _, answer := range answers {
		name, values, _ := strings.Cut(answer, "=")
		form[name] = strings.Split(values, ",")
	}
	return form
}

func (s *site) decideCocomo(attribute, value, verdict, instead string) reply {
	form := url.Values{"attribute": {attribute}, "value": {value}, "verdict": {verdict}, "instead": {instead}}
	return s.fragment(http.MethodPost, "/cocomo/decisions", form)
}

// The nominal project takes 465.3 person-months. Open between 1 and 0.78, tools make that 411, and settled 363.
func TestCocomoHeadlineIsItsOnlyRow(t *testing.T) {
	site := newSite(t)
	site.post("/cocomo", cocomoForm()).mustSay(t, "#cocomo-forecast", "465", "25.9", "1,443", "0.0, low")
	page := site.post("/cocomo", cocomoForm("is:tool=n,vh", "change:tool=on"))
	page.mustSay(t, "#cocomo-steps h2", "1 choice could save 12%")
	page.mustSay(t, "#cocomo-steps > dl", "411 → 363", "−12%", "−4%", "−7%")
	page.mustSay(t, "#cocomo-tool", "−12%", "−4%", "−7%", "between nominal and very high")
	site.decideCocomo("tool", "vh", "accepted", "").mustSay(t, "#plan-taken", "411 → 363", "−12%", "−4%", "−7%")
	site.post("/cocomo", cocomoForm("is:sced=vl", "is:rely=vh")).mustSay(t, "#cocomo-forecast",
		"6.7, medium", "1.9 from very low “Time allowed” with very high “Required reliability”")
}

func TestCocomoStepNeverVanishes(t *testing.T) {
	site := newSite(t)
	open := cocomoForm("is:tool=l,n,h", "change:tool=on")
	site.post("/cocomo", open)
	site.decideCocomo("tool", "h", "accepted", "")
	for _, c := range []struct {
		form     url.Values
		at, says string
	}{
		{cocomoForm("is:tool=h", "change:tool=on"), "#plan-taken", "no longer a change"},
		{cocomoForm("is:tool=l,n,h"), "#plan-taken", "until you tick “can change”"},
		{cocomoForm("is:tool=l,n", "change:tool=on"), "#plan-taken", "until the description allows"},
		{cocomoForm("is:tool=n,h,vh", "change:tool=on"), "#cocomo-tool", "your plan keeps it: high"},
		{cocomoForm("table=history"), "#plan-result", "Your decisions are kept"},
		{open, "#cocomo-tool", "Accepted"},
	} {
		site.post("/cocomo", c.form).mustSay(t, c.at, c.says)
	}
	site.restart(func() {})
	site.get("/cocomo").mustSay(t, "#plan-taken", "Tools: high")
}

func TestCocomoRefusesAndKeepsThePlan(t *testing.T) {
	site := newSite(t)
	site.post("/cocomo", cocomoForm("is:tool=l,n,h", "change:tool=on", "change:site=on"))
	site.decideCocomo("tool", "h", "accepted", "")
	site.decideCocomo("tool", "h", "accepted", "").want(t, http.StatusOK, "Accepted")
	site.decideCocomo("tool", "l", "accepted", "").want(t, http.StatusConflict, "undo that first")
	site.decideCocomo("tool", "h", "modified", "l").want(t, http.StatusConflict, "undo that first")
	site.decideCocomo("tool", "h", "ignored", "").want(t, http.StatusConflict, "undo that first")
	site.decideCocomo("site", "n", "accepted", "").want(t, http.StatusConflict, "no longer among the choices")
	site.decideCocomo("colour", "h", "accepted", "").want(t, http.StatusConflict, "no longer among the choices")
	for says, refused := range map[string]reply{
		"accepted, modified or ignored": site.decideCocomo("tool", "h", "maybe", ""),
		"lower end first":               site.fragment(http.MethodPost, "/cocomo", cocomoForm("to:size=2")),
		"no search":                     site.post("/cocomo", cocomoForm("search=beam")),
		"describes no project":          site.post("/cocomo", nil),
		"changed":                       site.post("/cocomo", cocomoForm("version=old")),
	} {
		if refused.Status < http.StatusBadRequest || !strings.Contains(refused.Text("body"), says) {
			t.Errorf("%s: status %d, %s", says, refused.Status, refused.Text("body"))
		}
	}
	page := site.get("/cocomo")
	if taken := page.Text("#plan-taken .badge"); taken != "Tools: high" {
		t.Errorf("the plan has %q", taken)
	}
}

func TestCocomoAddressTriesWithoutSaving(t *testing.T) {
	site := newSite(t)
	id := site.inventedTable(200)
	tried := site.get("/cocomo?" + cocomoForm("table="+id, "search=annealing").Encode())
	tried.mustSay(t, "#plan-result", "trying this out", "Calibrated to 200 projects")
	site.get("/cocomo").mustSay(t, "#cocomo-forecast", "Person-months")

	saved := site.post(tried.Find("#plan-result form").AttrOr("action", ""), nil)
	saved.mustSay(t, ".plan-form [selected]", "Invented", "annealing")
	must(t, site.app.Tables.Delete(site.ctx(), id))
	site.get("/cocomo").mustSay(t, ".plan-form [selected]", "A table that was deleted")

	page := newTeamSite(t).member("Rita Reader", auth.Reader).get("/cocomo")
	if page.Find(".plan-form[hx-get]").Length() != 1 || page.Find("#plan-result button").Length() != 0 {
		t.Errorf("a reader cannot try, or can decide: %s", page.Text("main"))
	}
}

func TestCocomoInBrowser(t *testing.T) {
	b := newSite(t).newBrowser()
	b.open("/cocomo")
	b.waitFor("#cocomo-steps", "Tools: high")
	b.waitFor("#cocomo-pr", "charge nothing")
	b.waitFor("#cocomo-others", "Documentation: low")
	b.click(`#cocomo-tool [value="accepted"]`)
	b.waitFor("#plan-taken", "Tools: high")
	b.click(`#cocomo-pcap summary`)
	b.click(`#cocomo-pcap [value="modified"]`)
	b.waitFor("#plan-taken", "Programmers’ ability: low")
	b.click(`#cocomo-site [value="ignored"]`)
	b.waitFor("#cocomo-site", "Ignored")
	b.click(`#cocomo-pcon [value="accepted"]`)
	b.waitFor("#plan-taken", "Staff continuity: high")
	b.click(`[name="change:tool"]`)
	b.waitFor("#plan-taken .notice", "Tools: high does not count")
	b.fill(`[name="from:size"]`, "30")
	b.waitFor("#plan-result", "Put the lower end first")
	b.fill(`[name="to:size"]`, "40")
	b.waitUntil(`document.querySelector("#plan-result pre")?.textContent.includes("size 30..40")`)
	result := b.text("#plan-result")

	b.open("/tables")
	b.press("Plan without history")
	b.waitFor("#plan-taken", "Staff continuity: high")
	if got := b.text("#plan-result"); got != result || b.value(`[name="to:size"]`) != "40" {
		t.Errorf("a change of tab turned %q into %q", result, got)
	}
	b.look("cocomo")
	b.press("Remove it")
	b.waitUntil(`!document.querySelector("#plan-taken .notice")`)
}

func TestCocomoAddressInBrowser(t *testing.T) {
	b := newSite(t).newBrowser()
	b.open("/cocomo?" + cocomoForm("is:sced=vl,l,n", "change:sced=on", "is:cplx=xh", "is:rely=h,vh", "change:rely=on",
		"is:acap=l", "to:size=150", "change:size=on").Encode())
	b.fill(`[name="to:size"]`, "140")
	b.waitUntil(`location.search.includes("size=140") && document.querySelector("#cocomo-forecast")`)
	estimate := b.text("#cocomo-forecast")
	b.look("cocomo-tried")
	b.press("Save it in that one’s place")
	b.waitFor("#plan-taken", "Accept the steps")
	if got := b.text("#cocomo-forecast"); got != estimate || b.path() != "/cocomo" {
		t.Errorf("tried %q, and saved %q at %s", estimate, got, b.path())
	}
}

func TestACalibratedEstimateNamesWhatSpeaksAgainstIt(t *testing.T) {
	s := newSite(t)
	address := func(text, size string) string {
		return "/cocomo?table=" + strings.TrimPrefix(s.addTable(text), "/tables/") + "&from:size=" + size + "&to:size=" + size
	}
	sound := tabletest.InventedCSV(60, 0)
	if notices := s.get(address(sound, "50")).Find("#cocomo-forecast .notice"); notices.Length() > 0 {
		t.Errorf("a sound table and a usual size: %s", notices.Text())
	}
	s.get(address(sound+"Kiosk,50,low,site,3,north,32900", "9000")).mustSay(t, "#cocomo-forecast",
		"The size lies outside the past projects'", "effort of Kiosk (line 62) looks wrong")
}

func TestASizeAloneGetsWhatTheTablesProjectsTook(t *testing.T) {
	// The geometric mean of effort per size is 12 at every size.
	text := "size,effort\n"
	for size := 10; size <= 60; size += 10 {
		text += fmt.Sprintf("%d,%d\n%[1]d,%[3]d\n", size, 9*size, 16*size)
	}
	s := newSite(t)
	form := url.Values{"table": {strings.TrimPrefix(s.addTable(text), "/tables/")}, "from:size": {"30"}}
	s.get("/cocomo?"+form.Encode()).mustSay(t, "#cocomo-forecast .stats", "360")
	s.post("/cocomo", form)
	s.get("/cocomo").mustSay(t, "#cocomo-forecast .stats", "360")
}
