package sources

import (
	"encoding/json"
	"testing"

	"precedent/internal/importer"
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
