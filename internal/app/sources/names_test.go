package sources

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"precedent/internal/importer"
	"precedent/internal/sheet"
)

// costing returns a workbook whose one worksheet is called Costing.
func costing(t *testing.T, name string, lines ...string) importer.File {
	t.Helper()
	book := excelize.NewFile()
	err := book.SetSheetName("Sheet1", "Costing")
	for i, line := range append([]string{"Task,Planned,Actual"}, lines...) {
		err = errors.Join(err, book.SetSheetRow("Costing", fmt.Sprint("A", i+1), new(strings.Split(line, ","))))
	}
	content, writeErr := book.WriteToBuffer()
	if err := errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return importer.File{Name: name, Content: sheet.ContentOf(content.Bytes())}
}

func TestWorksheetsOfOneNameInSeveralFiles(t *testing.T) {
	jetty, pier := costing(t, "Jetty.xlsx", "Sand,2,3", "Oil,4,5"), costing(t, "Pier.xlsx", "Sand,2,1", "Oil,4,7")
	corrected := costing(t, "Jetty v2.xlsx", "Sand,2,4", "Oil,4,6")
	imports := func(f firm, files ...importer.File) {
		t.Helper()
		if _, err := f.Import(t.Context(), files, nil, nil); err != nil {
			t.Fatal(err)
		}
	}
	f := newFirm(t)
	imports(f, jetty, pier)
	imports(f, pier)
	f.wants("together", "Jetty: Sand 2/3, Oil 4/5; Pier: Sand 2/1, Oil 4/7")
	imports(f, corrected)
	f.wants("corrected", "Jetty: Sand 2/4, Oil 4/6; Pier: Sand 2/1, Oil 4/7")

	f = newFirm(t)
	imports(f, jetty)
	imports(f, corrected)
	if _, err := f.Import(t.Context(), []importer.File{pier}, nil, nil); err == nil ||
		!strings.Contains(err.Error(), "only the name of a worksheet") {
		t.Errorf("got %v, want a question", err)
	}
	answered := pier
	answered.Options.Answers.Distinct = []string{"Costing"}
	imports(f, answered)
	imports(f, pier)
	f.wants("one by one", "Costing: Sand 2/4, Oil 4/6; Pier: Sand 2/1, Oil 4/7")
}

func TestACopyOfAFileIsTheSameProject(t *testing.T) {
	const jobs, want = "Task,Planned,Actual\nSand,2,3\nOil,4,5\n", "Jetty: Sand 2/3, Oil 4/5"
	f := newFirm(t)
	f.imports("Jetty.csv|" + jobs)
	if result := f.imports("scan 7.csv|" + jobs); !result.Repeated {
		t.Error("the copy changed something")
	}
	f.wants("later", want)
	f = newFirm(t)
	f.imports("Jetty.csv|"+jobs, "scan 7.csv|"+jobs)
	f.wants("together", want)
}

func TestTheNewerOfTwoFilesReplacesTheOlderInAnyOrder(t *testing.T) {
	f := newFirm(t)
	f.imports("Final.csv|overlap=replace|"+rows(workbook, "A,,,One,5,7", "A,,,Two,1,2"),
		"Final (old).csv|overlap=replace|"+rows(workbook, "A,,,One,5,3", "A,,,Two,1,1"))
	f.wants("both", "A: One 5/7, Two 1/2")
}
