package sources

import (
	"slices"
	"strings"
	"testing"
)

const namedTimesheet = "Date,Person,Project,Job,Hours\n"

var kilnWeek = []string{
	"2024-03-11,Ann,Kiln,Build,1", "2024-03-12,Ann,Kiln,Build,2", "2024-03-13,Ann,Kiln,Build,4", "2024-03-14,Ann,Kiln,Build,8",
}

func TestAnEntryThatIsRebookedAndCorrectedIsAskedAbout(t *testing.T) {
	week := func(entry string) string { return rows(namedTimesheet, append(slices.Clone(kilnWeek), entry)...) }
	actual := func(f firm) (sum float64) {
		for _, project := range f.projects() {
			_, hours := project.Totals()
			sum += hours.Value
		}
		return sum
	}
	earlier, later := week("2024-03-12,Ann,Silo,Plan,2.5"), week("2024-03-12,Ann,Barn,Plan,3.5")
	for answer, want := range map[string]float64{"same=Silo": 15 + 3.5, "distinct=Silo": 15 + 2.5 + 3.5} {
		f := newFirm(t)
		f.imports("a.csv|" + earlier)
		f.asks("b.csv|" + later)
		for range 2 {
			if f.imports("b.csv|" + answer + "|" + later); actual(f) != want {
				t.Errorf("%s: got %s, want %g h", answer, f.outline(), want)
			}
		}
	}
	f := newFirm(t)
	f.imports("a.csv|" + earlier)
	if f.imports("b.csv|" + week("2024-03-13,Ann,Barn,Plan,3.5")); actual(f) != 15+2.5+3.5 {
		t.Errorf("an entry of another day: got %s", f.outline())
	}
}

func TestADayThatANewerExportStopsShortOfIsPointedOut(t *testing.T) {
	for _, c := range []struct {
		entries      []string
		want, undone string
	}{
		{kilnWeek[1:], "1 booking with 1 h on 11 Mar 2024", "Build -/14"},
		{kilnWeek[:3], "1 booking with 8 h on 14 Mar 2024", "Build -/7"},
		{kilnWeek[2:], "", "Build -/12"}, // plainly another range
	} {
		f := newFirm(t)
		earlier := f.imports("a.csv|" + rows(namedTimesheet, kilnWeek...))
		remarks := strings.Join(f.imports("b.csv|"+rows(namedTimesheet, c.entries...)).Remarks(), " ")
		if got := strings.ReplaceAll(remarks, "\u00a0", " "); !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("got %q, want %q", got, c.want)
		}
		f.undo(earlier)
		f.wants("undone", "Kiln: "+c.undone+"*")
	}
}
