package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// hopefulHistory writes a history in which every job takes about twice its estimate.
func hopefulHistory(t *testing.T, projects int) string {
	t.Helper()
	text := "project,title,customer,contact,lead,date,finished,job,job_type,estimated_hours,actual_hours\n"
	for i := range projects {
		day := time.Date(2020, 1, 1+7*i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		for j, job := range []string{"Concept", "Layout", "Print"} {
			hours := float64(2 + (i+j)%7)
			text += fmt.Sprintf("P%d,Flyer,Acme,Cora,Lena,%s,%s,%s,%s,%g,%.2f\n", i, day, day, job, job, hours, hours*(1.8+0.1*float64(i*j%5)))
		}
	}
	file := filepath.Join(t.TempDir(), "history.csv")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestBacktestOfAFileAndOfTheStoredHistoryAgree(t *testing.T) {
	file, data := hopefulHistory(t, 50), filepath.Join(t.TempDir(), "data")
	out, _, err := run(t, "backtest", "--data", data, "--history", file)
	if err != nil || !strings.Contains(out, "The default method beat the leads’ own figures") || !strings.Contains(out, "named first in 100%") || strings.Contains(out, "Lena") {
		t.Fatalf("got %v:\n%s", err, out)
	}
	if _, err := os.Stat(data); err == nil {
		t.Error("--history created a data folder")
	}
	if _, _, err := run(t, "import", "--data", data, file); err != nil {
		t.Fatal(err)
	}
	if stored, _, err := run(t, "backtest", "--data", data); err != nil || stored != out {
		t.Errorf("the stored history gave %v:\n%s\nthe file:\n%s", err, stored, out)
	}
}

func TestBacktestSaysWhyItCannotRun(t *testing.T) {
	for file, want := range map[string]string{hopefulHistory(t, 3): "too little history", "absent.csv": "absent.csv"} {
		if out, _, err := run(t, "backtest", "--history", file); err == nil || !strings.Contains(err.Error(), want) || out != "" {
			t.Errorf("got %q and %v, want an error with %q", out, err, want)
		}
	}
}
