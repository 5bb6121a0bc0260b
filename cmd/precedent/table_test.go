package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"precedent/internal/table/tabletest"
	"precedent/internal/testenv"
)

func writeTableFile(tb testing.TB, lines ...string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func runTable(tb testing.TB, args ...string) string {
	tb.Helper()
	stdout, stderr, err := run(tb, append([]string{"table"}, args...)...)
	if err != nil {
		tb.Fatalf("%v\n%s", err, stderr)
	}
	return stdout
}

func TestTableEstimateIgnoresAProject(t *testing.T) {
	past, enquiry := writeTableFile(t, tabletest.InventedCSV(80, 0)), writeTableFile(t, "Platform,project,size,complexity", "app,Kiosk,100,high")
	estimate := func(more ...string) (line tableEstimateJSON) {
		if err := json.Unmarshal([]byte(runTable(t, append([]string{"estimate", past, enquiry, "--effort", "effort", "--size", "size", "--json"}, more...)...)), &line); err != nil {
			t.Fatal(err)
		}
		return line
	}
	first := estimate()
	// The table was made with 8 × 100^0.95 × 1.3² × 1.8 = 1,933.
	if first.Project != "Kiosk" || first.P10 > 1933 || first.P90 < 1933 || first.P90/first.P10 > 2.5 || len(first.Analogies) != 5 {
		t.Fatalf("got %+v", first)
	}
	if second := estimate("--ignore", first.Analogies[0].Project); second.P50 == first.P50 || second.Analogies[0].Project == first.Analogies[0].Project {
		t.Errorf("after ignoring the nearest project: %+v", second)
	}
}

func TestTableCommandsSpeakPlainlyFirst(t *testing.T) {
	past := writeTableFile(t, tabletest.InventedCSV(60, 0))
	for want, args := range map[string][]string{
		"60 projects, 5 columns\n\nWhat effort depends on: size explains": {"check", past},
		"Stepwise regression came closest.":                               {"compare", past, "--methods", "mswr,analogy", "--split", "loo"},
		"Project 1: effort is typically":                                  {"estimate", past, past, "--method", "teak", "--category", "team", "--rating", "region=south,north"},
	} {
		if got := runTable(t, append(args, "--effort", "effort")...); !strings.HasPrefix(got, want) {
			t.Errorf("want a start of %q, got\n%s", want, got)
		}
	}
	if _, _, err := run(t, "table", "check", past); err == nil || !strings.Contains(err.Error(), "--effort") {
		t.Errorf("error = %v", err)
	}
}

// The target is 0.5 s. A sixth of the rows is estimated from the others.
func BenchmarkTableEstimateChina(b *testing.B) {
	content, err := os.ReadFile(testenv.Shared(b, "tables/china.csv"))
	if err != nil {
		b.Fatal(err)
	}
	lines := strings.Split(string(content), "\n")
	past, projects := writeTableFile(b, lines[:417]...), writeTableFile(b, append(lines[:1:1], lines[417:]...)...)
	for b.Loop() {
		runTable(b, "estimate", past, projects, "--effort", "Effort", "--size", "AFP", "--drop", "Duration", "--json")
	}
}

// The target is 10 s and 500 MB for both commands. The table has 20 attributes, and 1,000 rows are estimated.
func BenchmarkTableCheckAndEstimate13000(b *testing.B) {
	past, projects := writeTableFile(b, tabletest.InventedCSV(13_000, 15)), writeTableFile(b, tabletest.InventedCSV(1000, 15))
	for b.Loop() {
		runTable(b, "check", past, "--effort", "effort")
		runTable(b, "estimate", past, projects, "--effort", "effort", "--size", "size", "--json")
	}
}

// The target is a minute. Beside the effort and the name, the table has 198 attributes.
func BenchmarkTableCompare10000By200(b *testing.B) {
	past := writeTableFile(b, tabletest.InventedCSV(10_000, 193))
	for b.Loop() {
		runTable(b, "compare", past, "--effort", "effort")
	}
}

func TestTableCheckNamesDoubtsAndFlagsSettleThem(t *testing.T) {
	past := writeTableFile(t, tabletest.InventedCSV(40, 0)+"Kiosk,50,low,site,#DIV/0!,north,3290", "Stand,50,low,site,3,nortt,n.b.",
		"Booth,50,low,site,3,norht,330")
	check := []string{"check", past, "--effort", "effort"}
	_, _, err := run(t, append([]string{"table"}, check...)...)
	for _, want := range []string{"line 42: team", "line 43: effort", "--strays-missing"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in %v", want, err)
		}
	}
	check = append(check, "--strays-missing")
	before, after := runTable(t, check...), runTable(t, append(check, "--ignore", "line 42", "--respell", "region=norht=north")...)
	for _, doubt := range []string{"Kiosk (line 42): effort is 3,290", "is “norht” (1 project) the same as “north”"} {
		if !strings.Contains(before, doubt) || strings.Contains(after, doubt) {
			t.Errorf("want %q in the first alone:\n%s\n%s", doubt, before, after)
		}
	}
}
