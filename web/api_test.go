package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/app"
	"precedent/internal/app/advice"
	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/sample"
	"precedent/internal/sheet"
)

const apiColumns = "project,title,customer,contact,lead,date,finished,job,job_type,estimated_hours,actual_hours"

func wantJSON(t *testing.T, got reply, want string) {
	t.Helper()
	var gotValue, wantValue any
	must(t, json.Unmarshal([]byte(want), &wantValue))
	if err := json.Unmarshal([]byte(got.Body), &gotValue); err != nil || got.Status != http.StatusOK {
		t.Fatalf("%s: %d %s", got.Path, got.Status, got.Body)
	}
	if diff := cmp.Diff(wantValue, gotValue); diff != "" {
		t.Errorf("%s: %s", got.Path, diff)
	}
}

func TestTheAPIRecommendsWhatTheCommandDoes(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	projects := sample.Generate(300, 1, history.NewDate(2030, 1, 1))
	must(t, site.app.Sources.Seed(site.ctx(), "sample", projects))
	customer := projects[0].Customer
	offers, err := importer.ParseOffers("offers.csv", sheet.ContentOf(apiColumns+",division\n"+
		"N1,Website,"+customer+",,Ada,2030-01-01,,Concept,Concept,8,,Digital\nN1,Website,"+customer+",,Ada,2030-01-01,,Testing,,,,Digital\n"))
	must(t, err)
	adviser, err := site.app.Adviser.Model(site.ctx(), "")
	must(t, err)
	must(t, advice.RecommendAll(site.ctx(), adviser, offers, func(want *advice.Recommendation) error {
		if !want.Jobs[0].P50.Known || !want.Jobs[1].P50.Known {
			t.Errorf("nothing is proposed: %+v", want.Jobs)
		}
		text, err := json.Marshal(want)
		wantJSON(t, site.api("", http.MethodPost, "/api/recommend", fmt.Sprintf(`{"project": "N1", "title": "Website", "customer": %q,
			"lead": "Ada", "date": "2030-01-01", "attributes": {"division": "Digital"},
			"jobs": [{"job": "Concept", "job_type": "Concept", "estimated_hours": 8}, {"job": "Testing"}]}`, customer)), string(text))
		return err
	}))
}

func TestTheAPISaysWhatIsWrongWithARequest(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	for body, want := range map[string]string{
		``: "not the JSON", `{"jobs": [{"job": "A", "hours": 8}]}`: "unknown field", `{} {}`: "more than one",
		`{"jobs": [{"job": "A", "estimated_hours": "8"}]}`: "jobs.estimated_hours", `{"jobs": [{}]}`: "jobs[0] needs",
		`{"jobs": [{"job": "A", "estimated_hours": -1}]}`: "from 0", `{"size": 1e300}`: "size is", `{"date": "1.2.2030"}`: "1.2.2030",
		`[]`: "must be an object", `"Shop"`: "must be an object", `{"jobs": [7]}`: "jobs cannot be a JSON number",
		`{"date": true}`: "date cannot be a JSON boolean", `{"date": "2030-02-30"}`: "not a date",
		`{"jobs": [`:      "cut short",
		`{"size": 1e999}`: "size cannot", `{"attributes": {"a": 1}}`: "attributes", `{'title': 1}`: "byte 2",
	} {
		got := site.api("", http.MethodPost, "/api/recommend", body)
		got.want(t, http.StatusUnprocessableEntity, want)
		if regexp.MustCompile(`Go |json:|offers\.|history\.|float64|struct|EOF|2006`).MatchString(got.Body) {
			t.Errorf("%s is answered in Go's words: %s", body, got.Body)
		}
	}
	manyJobs := `{"jobs": [` + strings.Repeat(`{"job": "A"},`, 500) + `{"job": "A"}]}`
	site.api("", http.MethodPost, "/api/recommend", manyJobs).want(t, http.StatusRequestEntityTooLarge, "500 jobs")
	if got := handle(site.server, "127.0.0.1", http.MethodPost, "http://localhost/api/recommend", url.Values{"a": {strings.Repeat("a", maxList)}}, nil); got.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("a body past the limit gets %d", got.Code)
	}
	site.api("", http.MethodGet, "/api/offers?status=open", "").want(t, http.StatusUnprocessableEntity, "draft, sent")
	site.api("", http.MethodGet, "/api/offers/7", "").want(t, http.StatusNotFound, `{"error":"There is no such offer."}`)
}

func TestTheAPIImportsWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	site, pass := siteWithClock(t)
	lead := site.member("Ada", auth.Lead)
	token := lead.token(auth.Lead)
	file := apiColumns + "\nP1,Shop,Acme,,Ada,03/04/2024,03/05/2024,Design,Design,8,10\nP1,Shop,Acme,,Ada,03/04/2024,03/05/2024,Build,Code,4,5.5\n"
	const path, read = "/api/import?dates=day&name=march.csv", `"read": {"projects": 1, "jobs": 2, "estimated_hours": 12, "actual_hours": 15.5}`

	site.api(lead.token(auth.Reader), http.MethodPost, path, file).want(t, http.StatusForbidden, "role")
	site.api(token, http.MethodPost, path+"&colour=red", file).want(t, http.StatusUnprocessableEntity, "colour")
	site.api(token, http.MethodPost, path, strings.Replace(file, "5.5", "lots", 1)).want(t, http.StatusUnprocessableEntity, "line 3")
	const none = `{"count": 0, "estimated_hours": 0, "actual_hours": 0}`
	const reply = `{"import": %d, ` + read + `, "added_jobs": %d, "changed_jobs": 0,
		"skipped": {"count": 0, "bad": 0, "rows": []}, "running": [], "notes": [],
		"rows": {"added": %s, "changed": ` + none + `, "moved": ` + none + `, "removed": ` + none + `}}`
	wantJSON(t, site.api(token, http.MethodPost, path, file),
		fmt.Sprintf(reply, 1, 2, `{"count": 2, "estimated_hours": 12, "actual_hours": 15.5}`))
	wantJSON(t, site.api(token, http.MethodPost, path, file), fmt.Sprintf(reply, 0, 0, none))

	must(t, site.app.Accounts.Change(site.ctx(), lead.ID, lead.Name, emailOf(lead.Name), auth.Reader))
	site.api(token, http.MethodPost, path, file).want(t, http.StatusForbidden, "role")
	pass(31 * 24 * time.Hour)
	site.api(token, http.MethodGet, "/api/offers", "").want(t, http.StatusUnauthorized, "token")
}

func TestTheAPIReadsOffersWithTheirPrice(t *testing.T) {
	t.Parallel()
	site := newSiteWith(t, app.Config{Demo: true, Now: func() time.Time { return time.Date(2030, 5, 1, 12, 0, 0, 0, time.UTC) }})
	path := site.post("/offers", url.Values{"title": {"Shop"}, "customer": {"Acme"}, "lead": {"Ada"}}).Path
	site.post(path+"/jobs", url.Values{"title": {"Logo"}, "type": {"Design"}, "hours": {"10"}})
	site.post(path+"/field", url.Values{"job": {"1"}, "field": {"note"}, "value": {"They pay late"}})
	site.post(path+"/field", url.Values{"field": {"reserve"}, "value": {"none"}})

	wantJSON(t, site.api("", http.MethodGet, "/api/offers?status=draft", ""), `{"offers": [
		{"id": 1, "status": "draft", "title": "Shop", "customer": "Acme", "lead": "Ada", "planned_hours": 10, "changed": "2030-05-01T12:00:00Z"}]}`)
	wantJSON(t, site.api("", http.MethodGet, "/api/offers?status=won", ""), `{"offers": []}`)
	// The demo charges 165 for design, and 8.1% VAT.
	wantJSON(t, site.api("", http.MethodGet, "/api"+path, ""), `{
		"id": 1, "status": "draft", "title": "Shop", "customer": "Acme", "contact": "", "lead": "Ada", "date": "2030-05-01", "attributes": {},
		"variants": [], "chosen_variant": "",
		"jobs": [{"id": 1, "kind": "hourly", "job": "Logo", "job_type": "Design", "text": "", "optional": false, "ordered": false,
			"priority": "", "period": "once",
			"estimated_hours": 10, "planned_hours": 10, "actual_hours": null, "amount": "1650"}],
		"planned_hours": 10, "reserve_hours": 0,
		"price": {"recurring": [], "currency": "CHF", "reserve": "0", "subtotal": "1650", "discount": "0", "net": "1650", "vat": "133.65", "rounding": "0", "total": "1783.65"}}`)

	site.post(path+"/jobs", url.Values{"title": {"No hours yet"}})
	site.api("", http.MethodGet, "/api"+path, "").want(t, http.StatusOK, `"price":null`)
	site.post(path+"/delete", nil)
	site.api("", http.MethodGet, "/api"+path, "").want(t, http.StatusNotFound, "deleted")
}
