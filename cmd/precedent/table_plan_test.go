package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"precedent/internal/table/analysis"
	"precedent/internal/table/tabletest"
)

func planFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTablePlan(t *testing.T) {
	const project = "@project Zürich\n@attribute size 40..70\n@attribute platform site\n@attribute ?complexity\n"
	past := planFile(t, tabletest.InventedCSV(2000, 0))
	planned := func(query string, flags ...string) (string, error) {
		out, _, err := run(t, append([]string{"table", "plan", past, planFile(t, query), "--effort", "effort"}, flags...)...)
		return out, err
	}
	text, err := planned(project)
	for _, want := range []string{"complexity = low", "20 of 20", "holds up", "As many at random", "association"} {
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("no %q in %s (%v)", want, text, err)
		}
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(project, "\n", "\r\n"))
	if again, err := planned(utf16); err != nil || again != text {
		t.Errorf("saved as UTF-16: %s (%v)", again, err)
	}
	var result struct {
		Project string
		Trials  int
		Steps   []analysis.Step
	}
	out, _ := planned(project, "--json", "--trials", "5")
	if err := json.Unmarshal([]byte(out), &result); err != nil || result.Project != "Zürich" || result.Trials != 5 || result.Steps[0].Value != "low" {
		t.Errorf("got %s (%v)", out, err)
	}
	if _, err := planned(project + "@attribute colour red"); err == nil || !strings.Contains(err.Error(), `Line 5 of the query: The table has no column "colour"`) {
		t.Errorf("an unknown column: %v", err)
	}
}

func TestTableCocomo(t *testing.T) {
	project := planFile(t, analysis.CocomoExample().String())
	text, _, err := run(t, "table", "cocomo", project, "--search", "annealing")
	for _, want := range []string{"person-months", "calendar months", "defects", "tool = h", "Together", "more defects"} {
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("no %q in %s (%v)", want, text, err)
		}
	}
	// An invented project of size 20 takes 8 × 20^0.95, times 1.3 and 1.22 on average for complexity and platform: 218.
	out, _, err := run(t, "table", "cocomo", planFile(t, tabletest.InventedCSV(400, 0)), project, "--effort", "effort", "--json")
	var result analysis.CocomoResult
	if err != nil || json.Unmarshal([]byte(out), &result) != nil || result.Calibration == nil {
		t.Fatalf("got %s (%v)", out, err)
	}
	tabletest.Near(t, "calibrated estimate", result.Before.P50, 218, 20)
}
