package sources

import (
	"encoding/json"
	"testing"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/sheet"
)

const oddSheet = "Project,Job,Planned,Rapport\nShop,Design,4,6\n"

func TestAFileImportedBeforeIsReadAsItWasThen(t *testing.T) {
	f := newFirm(t)
	first := f.imports("column=actual=Rapport|unit=days|" + oddSheet)
	again := f.imports("renamed.csv|" + oddSheet)
	if first.Earlier[0] != nil || again.Earlier[0] == nil || !again.Repeated {
		t.Errorf("earlier: %v, then %v; repeated: %t", first.Earlier[0], again.Earlier[0], again.Repeated)
	}
	f.wants("again", "Shop: Design 32/48")
	corrected := f.imports("unit=hours|" + oddSheet)
	f.imports(oddSheet)
	f.wants("corrected", "Shop: Design 4/6")

	f.undo(corrected)
	f.undo(first)
	if fresh := f.imports("column=actual=|" + oddSheet); fresh.Earlier[0] != nil {
		t.Error("an import that was undone is remembered")
	}
}

func TestTheHoursOfOffersAreEstimates(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{"offers=true|" + timesheet + "2024-01-08,Shop,Design,5\n", "Shop: Design 5/-"},
		{"offers=false|" + timesheet + "2024-01-08,Shop,Design,5\n", "Shop: Design -/5*"},
		{"offers=true|" + workbook + "Shop,Acme,2024-01-08,Design,5,7\n", "Shop: Design 5/7"},
	} {
		f := newFirm(t)
		f.imports(c.file)
		f.wants(c.file, c.want)
	}
}

func TestAMappingOfAnEarlierReleaseStillHolds(t *testing.T) {
	f := newFirm(t)
	preview, err := f.Preview(t.Context(), []importer.File{file(oddSheet)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	// It was made for a whole workbook, so it may name another sheet's column.
	options := json.RawMessage(`{"columns":{"actual":"Rapport","customer":"Firma"},"unit":"days","grouping":{}}`)
	stored := Mapping{Signature: preview.Readings[0].Sheets[0].Signature, Name: "old.xlsx", Options: options}
	if err := f.store.SaveMapping(t.Context(), stored); err != nil {
		t.Fatal(err)
	}
	f.imports(oddSheet)
	f.wants("saved", "Shop: Design 32/48")
}

func TestSkippingBadRowsHoldsForTheSameFileReadTheSameWay(t *testing.T) {
	const bad = "Project,Job,Actual\nShop,Design,4\nShop,Build,lots\n"
	f := newFirm(t)
	if first := f.imports("skip-bad-rows=true|sums=jobs|" + bad); first.HasMapping() {
		t.Error("answers about one file's rows are offered as a mapping")
	}
	if !f.imports(bad).Repeated {
		t.Error("the same file changed the history")
	}
	if _, err := f.try("unit=days|" + bad); err == nil {
		t.Error("bad rows were skipped in a new reading")
	}
	if !f.imports("skip-bad-rows=true|unit=days|" + bad).HasMapping() {
		t.Error("a unit is not offered as a mapping")
	}
}

func TestOffersAreNotSaidToLackActualHours(t *testing.T) {
	for option, notes := range map[string]int{"offers=true|": 0, "": 1} {
		result := newFirm(t).imports(option + quotes + "Shop,Acme,2024-01-08,Design,5\n")
		if got := result.Readings[0].Main().Notes; len(got) != notes {
			t.Errorf("with %q, the notes are %q", option, got)
		}
	}
}

func TestAYearlyProjectOutlivesTheUndoOfItsFirstYear(t *testing.T) {
	f, second := newFirm(t), workbook+"Fair,Acme,2024-05-06,Stand,4,7\n"
	first := f.imports(workbook + "Fair,Acme,2023-05-08,Stand,4,5\n")
	f.imports(second)
	f.wants("both", "Fair: Stand 4/5; Fair 2024: Stand 4/7")
	f.undo(first)
	f.imports(second)
	if projects := f.projects(); len(projects) != 1 || len(projects[0].Jobs) != 1 {
		t.Errorf("got %s, want the second year once", f.outline())
	}
}

func TestOnlyANewFileWithoutDatesIsAskedForItsDay(t *testing.T) {
	a, day := openForImports(t, t.TempDir()), history.NewDate(2023, 2, 1)
	files := []importer.File{
		{Name: "dated.csv", Content: sheet.ContentOf("Project,Date,Job,Planned,Actual\nShop,2024-05-06,Design,4,6\n")},
		{Name: "undated.csv", Content: sheet.ContentOf("Project,Job,Planned,Actual\nFlyer,Layout,2,3\n")},
	}
	var asked []string
	for range 2 {
		_, err := a.ImportAsking(t.Context(), files, nil, nil, func(name string) (history.Date, error) {
			asked = append(asked, name)
			return day, nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(asked) != 1 || asked[0] != "undated.csv" {
		t.Errorf("asked about %q", asked)
	}
	if first := storedProjects(t, a)[0]; first.Title != "Flyer" || first.Date != day {
		t.Errorf("the first project is %s, of %v", first.Title, first.Date)
	}
}
