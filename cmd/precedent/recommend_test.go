package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"precedent/internal/app/advice"
)

const recommendHeader = "project,title,customer,contact,lead,date,finished,job,job_type,estimated_hours,actual_hours\n"

// recommendFiles writes a history in which layout takes half as long again as planned, and two offers.
func recommendFiles(t *testing.T, projects int) (past, offers string) {
	t.Helper()
	history := recommendHeader
	for i := range projects {
		head := fmt.Sprintf("P%d,Brochure,Acme,,%s,%d-03-01,%[3]d-04-01", i, []string{"Ann", "Bo"}[i%2], 1960+i)
		history += fmt.Sprintf("%[1]s,Layout,Design,10,%[2]d\n%[1]s,Text,Text,4,4\n%[1]s,Print,Production,2,3\n", head,
			14+i%3)
	}
	past, offers = filepath.Join(t.TempDir(), "past.csv"), filepath.Join(t.TempDir(), "offers.csv")
	for path, content := range map[string]string{past: history, offers: recommendHeader +
		"Z,Brochure,Acme,,Ann,2026-01-05,,Text,Text,,\nZ,Brochure,Acme,,Ann,2026-01-05,,Layout,Design,20,\nA,Cake,,,,2026-01-05,,Baking,,,\n"} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return past, offers
}

func recommendOutput(t *testing.T, args ...string) string {
	t.Helper()
	out, _, err := run(t, append([]string{"recommend"}, args...)...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestRecommendPrintsJSONInTheFilesOrder(t *testing.T) {
	past, offers := recommendFiles(t, 60)
	data := filepath.Join(t.TempDir(), "data")
	out := recommendOutput(t, "--data", data, "--history", past, "--json", offers)
	lines := strings.Split(strings.TrimSpace(out), "\n")
	var z advice.Recommendation
	if err := json.Unmarshal([]byte(lines[0]), &z); err != nil || len(lines) != 2 {
		t.Fatalf("got %s: %v", out, err)
	}
	layout := z.Jobs[1]
	if z.Project != "Z" || layout.Job != "Layout" || math.Abs(layout.P50.Value-30) > 1.5 || len(layout.Evidence) != 10 {
		t.Errorf("got %+v", z.Jobs)
	}
	mean := layout.Pattern.Weight * layout.Pattern.Hours
	for _, precedent := range layout.Evidence {
		mean += precedent.Weight * 2 * precedent.Actual.Value // 20 own hours on their estimates of 10
	}
	if math.Abs(mean-layout.P50.Value) > 0.05 {
		t.Errorf("the evidence and the pattern give %v: %+v", mean, layout)
	}
	if z.Missing[0].Job != "Print" || z.Missing[0].Probability < 0.5 || z.Reviewers[0].Lead != "Bo" ||
		z.Total.P90 < z.Total.P80 || len(z.Similar) != 10 {
		t.Errorf("got %s", lines[0])
	}
	for _, want := range []string{`"p10":null,"p50":null,"p90":null`, `"evidence":[]`, `"total":null`} {
		if !strings.Contains(lines[1], want) {
			t.Errorf("an offer like none before lacks %s: %s", want, lines[1])
		}
	}
	if _, err := os.Stat(data); err == nil {
		t.Error("--history made a data folder")
	}

	if _, _, err := run(t, "import", "--data", data, past); err != nil {
		t.Fatal(err)
	}
	if stored := recommendOutput(t, "--data", data, "--json", offers); stored != out {
		t.Errorf("the stored history gives\n%s\nand the file\n%s", stored, out)
	}
	svr := recommendOutput(t, "--history", past, "--json", "--method", "svr", offers)
	if svr == out || svr != recommendOutput(t, "--data", data, "--json", "--method", "svr", offers) {
		t.Error("--method svr is not followed")
	}
}

func TestRecommendPrintsATable(t *testing.T) {
	for projects, wants := range map[int][]string{
		60: {"Layout  20 h  29", "on an estimate of 10 h", "Total", "Perhaps forgotten", "Print  in ", "Bo  led ",
			"not really alike"},
		2: {"mostly from other firms", "none, so a proposal needs own hours"},
	} {
		past, offers := recommendFiles(t, projects)
		out := recommendOutput(t, "--history", past, offers)
		for _, want := range wants {
			if !strings.Contains(out, want) {
				t.Errorf("no %q in\n%s", want, out)
			}
		}
	}
}

func TestRecommendNamesWhatIsWrong(t *testing.T) {
	past, offers := recommendFiles(t, 2)
	for want, args := range map[string][]string{
		"forest or svr": {"--method", "guess", "--history", past, offers},
		"gone.csv":      {"--history", "gone.csv", offers},
		"lost.csv":      {"--history", past, "lost.csv"},
	} {
		if out, _, err := run(t, append([]string{"recommend"}, args...)...); err == nil || out != "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %q, %v", args, out, err)
		}
	}
}
