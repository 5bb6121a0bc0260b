package importer_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/importer"
	"precedent/internal/sheet"
	"precedent/internal/testenv"
)

func TestAnExportThatLibreOfficeSavesIsTheSameHistory(t *testing.T) {
	t.Parallel()
	projects := buildTexts(t,
		"project,title,customer,contact,lead,date,finished,job,job_type,estimated_hours,actual_hours\n"+
			"007,=1+1,Müller & Söhne <AG>,,Zoë,2024-02-29,2024-03-04,1.5,Design,1.125,1234.5\n"+
			"007,=1+1,Müller & Söhne <AG>,,Zoë,2024-02-29,,a_x000D_b,東京,,0\n")
	var workbook bytes.Buffer
	header, rows := importer.Export(projects)
	if err := sheet.WriteXLSX(&workbook, "History", header, rows); err != nil {
		t.Fatal(err)
	}

	shown := string(testenv.LibreOffice(t, "history.xlsx", workbook.Bytes(), testenv.ShownAsCSV))
	for _, want := range []string{
		"007|=1+1|Müller & Söhne <AG>||Zoë|2024-02-29|2024-03-04|1.5|Design|1.125|1234.5",
		"|2024-02-29||a_x000D_b|東京||0",
	} {
		if !strings.Contains(shown, want) {
			t.Errorf("LibreOffice does not show %s in:\n%s", want, shown)
		}
	}
	saved := testenv.LibreOffice(t, "history.xlsx", workbook.Bytes(), "xlsx")
	for writer, file := range map[string]string{"we": workbook.String(), "LibreOffice": string(saved)} {
		if diff := cmp.Diff(exportText(t, projects), exportText(t, buildTexts(t, file))); diff != "" {
			t.Errorf("as %s saved it: %s", writer, diff)
		}
	}
}

func TestAWorkbookThatLibreOfficeMadeIsReadByItsValues(t *testing.T) {
	t.Parallel()
	kept, err := os.ReadFile("testdata/studio.fods")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, project := range buildTexts(t, string(testenv.LibreOffice(t, "studio.fods", kept, "xlsx"))) {
		for _, job := range project.Jobs {
			got = append(got, fmt.Sprintf("%s %s: %s %g %g",
				project.Date, project.Name(), job.Title, job.Estimated.Value, job.Actual.Value))
		}
	}
	// 1.5, 2.25 and 1.125 days of 8 hours, 37:30 and 7:45 hours, no row for their sums, and 7.5 hours that show as 8.
	want := []string{
		"2024-04-03 Messestand: Konzept für Müller 12 37.5", "2024-04-03 Messestand: Grafik 18 7.75",
		"2024-06-05 Newsletter: Vorlage 9 7.5",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
