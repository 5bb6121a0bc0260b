package web

import (
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestTheAPIsImportNamesSkippedRowsAndRunningProjects(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	const file = "Project,Customer,Task,Planned,Actual,Date,Finished\n" +
		"Shop,Acme,Design,0.1,0.7,2024-01-08,2024-02-05\n" +
		"Shop,Acme,Build,0.2,0.1,2024-01-08,\n" +
		",,Total,0.3,0.8,,\n" +
		"Blog,Zed,Text,1,lots,2024-01-08,\n"
	const path, none = "/api/import?skip-bad-rows=true", `{"count": 0, "estimated_hours": 0, "actual_hours": 0}`
	wantJSON(t, site.api("", http.MethodPost, path, file), `{
		"import": 1, "read": {"projects": 1, "jobs": 2, "estimated_hours": 0.3, "actual_hours": 0.8},
		"added_jobs": 2, "changed_jobs": 0,
		"rows": {"added": {"count": 2, "estimated_hours": 0.3, "actual_hours": 0.8},
			"changed": `+none+`, "moved": `+none+`, "removed": `+none+`},
		"skipped": {"count": 2, "bad": 1, "rows": [
			{"sheet": "", "line": 5, "bad": true,
				"reason": "line 5, column \"Actual\": \"lots\" cannot be read as hours"},
			{"sheet": "", "line": 4, "bad": false, "reason": "line 4 is a total"}]},
		"running": [{"project": "Shop", "title": "Shop", "customer": "Acme", "jobs": 2, "open_jobs": 1}],
		"notes": []}`)

	site.api("", http.MethodPost, path, file).want(t, http.StatusOK, `"open_jobs":1`)
	site.api("", http.MethodPost, path+"&finished=Shed", file).want(t, http.StatusUnprocessableEntity, "Shed")
	site.api("", http.MethodPost, path+"&finished=Shop", file).want(t, http.StatusOK, `"running":[]`)
	site.api("", http.MethodPost, path, file).want(t, http.StatusOK, `"running":[]`)
}

func TestTheAPIsTotalsOfOffersHaveNoNoise(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := site.draft("Shop", "Logo\t0.1", "Ad\t0.2", "Text\t1.1", "Management\t7%")
	d.do("/jobs", "title", "Care", "hours", "2.2")
	for _, path := range []string{"/api/offers", "/api" + d.url("")} {
		got := site.api("", http.MethodGet, path, "")
		if regexp.MustCompile(`hours":\d+\.\d{3}`).MatchString(got.Body) {
			t.Errorf("%s: %s", path, got.Body)
		}
	}
}

func TestHealthAnswersHEAD(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	if got := site.do(site.request(http.MethodHead, "/health", url.Values{})); got.Status != http.StatusOK {
		t.Errorf("the status is %d", got.Status)
	}
}

func TestTheAPIsRefusalNamesItsOptionAndItsWorksheet(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	refused := func(query, file string, advice string) {
		site.api("", http.MethodPost, "/api/import"+query, file).want(t, http.StatusUnprocessableEntity, advice)
	}
	refused("", "Date,Task,Actual\n03/04/2024,Oil,2\n", "Settle it with dates=day|month|year.")
	refused("", "Task,Actual\nOil,2\nTar,lots\n", "leave such rows out with skip-bad-rows=true.")

	book := excelize.NewFile()
	_, err := book.NewSheet("Time")
	err = errors.Join(err, book.SetSheetName("Sheet1", "Our plan"),
		book.SetSheetRow("Our plan", "A1", &[]string{"Project", "Task", "Hours"}),
		book.SetSheetRow("Our plan", "A2", &[]string{"Boat", "Oil", "2"}),
		book.SetSheetRow("Time", "A1", &[]string{"Date", "Who", "Project", "Task", "Hours"}),
		book.SetSheetRow("Time", "A2", &[]string{"2024-03-14", "Ida", "Boat", "Oil", "3"}))
	content, writing := book.WriteToBuffer()
	if err := errors.Join(err, writing); err != nil {
		t.Fatal(err)
	}
	refused("", content.String(), "Name a column with sheet=Our plan:column=estimated=HEADER")
	refused("?sheet=Plan:unit=days", content.String(), "there is no worksheet")
	refused("?sheet=Time:column=actual=Toil", content.String(), "there is no column")
	refused("?sheet=Time", content.String(), "NAME:OPTION=VALUE")
	site.api("", http.MethodPost, "/api/import?sheet=Our+plan:column=estimated=Hours&sheet=Our+plan:unit=days",
		content.String()).want(t, http.StatusOK, `"jobs":1,"estimated_hours":16,"actual_hours":3`)
}
