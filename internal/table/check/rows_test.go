package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"precedent/internal/table/check"
	"precedent/internal/table/tabletest"
)

func doubts(r *check.Report) (lines []string) {
	for _, suspects := range r.Suspects {
		for _, suspect := range suspects.Rows {
			lines = append(lines, suspects.Topic+": "+r.Table.Label(suspect.Row)+": "+suspect.Reason)
		}
	}
	for _, spelling := range r.Spellings {
		lines = append(lines, spelling.Sentence())
	}
	return lines
}

func TestASlippedDecimalIsNamedAndDoesNotSpeakAgainstAnalogy(t *testing.T) {
	// The table was made with 8 × 50^0.95 = 329 for such a project.
	r := run(t, tabletest.Parse(t, tabletest.InventedCSV(60, 0)+"Kiosk,50,low,site,3,north,32900"), false)
	const want = "Figures that look wrong: Kiosk (line 62): effort is 32,900, where the rest of its row (size: 50) suggests about 3"
	if got := doubts(r); len(got) != 1 || !strings.HasPrefix(got[0], want) {
		t.Errorf("got %q", got)
	}
	if !r.Misled || !r.Analogy.Suits() {
		t.Errorf("got %+v", r.Findings())
	}
}

func TestDuplicatesAndNearSpellingsAreReported(t *testing.T) {
	text := strings.NewReplacer("north", "Müller AG", "shop", "webshop").Replace(tabletest.InventedCSV(30, 0))
	lines := strings.Split(strings.TrimSpace(text), "\n")
	_, values, _ := strings.Cut(lines[2], ",")
	lines = append(lines, lines[1], "Copy,"+values,
		"Project 3,50,low,Web-Shop,3,Mueller,330", "Kiosk,60,low,wepshop,3,south,400")
	got := doubts(run(t, tabletest.Parse(t, strings.Join(lines, "\n")), false))
	for i, want := range []string{
		"Duplicate rows: Project 1 (line 32): It repeats line 2.",
		"Duplicate rows: Copy (line 33): It has every value of line 3.",
		"Duplicate rows: Project 3 (line 34): It has the name of line 4, with other values.",
		"In platform, is “Web-Shop” (1 project) the same as “webshop”",
		"In platform, is “wepshop” (1 project) the same as “webshop”",
		"In region, is “Mueller” (1 project) the same as “Müller AG”",
	} {
		if len(got) != 6 || !strings.HasPrefix(got[i], want) {
			t.Fatalf("want %q at %d in %q", want, i, got)
		}
	}
}

func TestATablePastedTwiceKeepsItsNames(t *testing.T) {
	text := tabletest.InventedCSV(20, 0)
	_, rows, _ := strings.Cut(text, "\n")
	if got := doubts(run(t, tabletest.Parse(t, text+rows), false)); len(got) != 20 || !strings.Contains(got[0], "Project 1 ") {
		t.Errorf("got %q", got)
	}
}

func TestRowsThatAgreeByChanceAreNoDuplicates(t *testing.T) {
	text := "language,size,effort\n"
	for i := range 90 {
		text += fmt.Sprintf("%s,%d,%d\n", []string{"C", "C++", "C#"}[i%3], 2+i%4, 8*(2+i%5))
	}
	if got := doubts(run(t, tabletest.Parse(t, text), false)); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestDirectionsAreThoseThatMadeTheTable(t *testing.T) {
	// Effort is size^0.95, so twice the size is 93% more; app is 80% more, and two steps of complexity 69%.
	past := tabletest.Invented(t, 2000)
	for i := range past.Rows {
		past.Rows[i].Effort /= past.Rows[i].Values[past.Index("team")]
	}
	r := run(t, past, false)
	var got []string
	for _, step := range r.Steps {
		got = append(got, r.Direction(step))
	}
	for _, want := range [][2]string{
		{"Twice the size goes with 9", "% more effort."},
		{"In platform, app took ", "% more than "},
		{"A higher complexity goes with more effort: high took ", "% more than low."},
		{"team", "less effort."},
	} {
		if !slices.ContainsFunc(got, func(s string) bool { return strings.Contains(s, want[0]) && strings.Contains(s, want[1]) }) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}

func TestCodesForNotKnownAreNamed(t *testing.T) {
	const codes = "A,50,low,site,999,north,330\nB,50,low,site,-1,south,320\nC,60,low,site,999,north,390"
	want := []string{
		"Values that stand apart: A (line 62): team is 999, where the others have 2 to 7.",
		"Values that stand apart: B (line 63): team is -1, where the others have 2 to 7.",
		"Values that stand apart: C (line 64): team is 999, where the others have 2 to 7.",
	}
	if got := doubts(run(t, tabletest.Parse(t, tabletest.InventedCSV(60, 0)+codes), false)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	const signed = "A,50,low,site,-2,north,330\nB,50,low,site,-1,south,320"
	if got := doubts(run(t, tabletest.Parse(t, tabletest.InventedCSV(60, 0)+signed), false)); got != nil {
		t.Errorf("a column of either sign: got %q", got)
	}
}

func TestAnotherFigureThatMayBeTheWrongOneIsNamed(t *testing.T) {
	// Effort is in proportion to the team, and the first project's team has a zero too many.
	past := tabletest.Invented(t, 100)
	team := past.Index("team")
	for i, row := range past.Rows {
		past.Rows[i].Effort *= row.Values[team]
	}
	past.Rows[0].Values[team] *= 10
	want := fmt.Sprintf("; team: %v, the highest of all)", past.Rows[0].Values[team])
	if got := doubts(run(t, past, false)); len(got) == 0 || !strings.Contains(got[0], want) {
		t.Errorf("want %q in %q", want, got)
	}
}

func TestYesAndNoHaveNearSpellings(t *testing.T) {
	for levels, want := range map[string]int{"yes no Y N": 2, "Ja nein yes nein": 1, "X Y N Z": 0} {
		text := "rush,effort\n"
		for i := range 20 {
			text += fmt.Sprintf("%s,%d\n", strings.Fields(levels)[i%4], 100+i)
		}
		if got := run(t, tabletest.Parse(t, text), false).Spellings; len(got) != want {
			t.Errorf("%s: got %+v", levels, got)
		}
	}
}
