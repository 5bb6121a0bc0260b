package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"precedent/internal/app/running"
)

func TestForecastLearnsTheSameFromAFileAndFromTheStore(t *testing.T) {
	past, _ := recommendFiles(t, 60)
	data, asked := filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "running.csv")
	noError(t, os.WriteFile(asked, []byte(recommendHeader+
		"R,Shop,Acme,,Ann,2026-01-05,2026-01-09,Text,Text,100,150\nR,Shop,Acme,,Ann,2026-01-05,,Layout,Design,400,\n"),
		0o600))
	output := func(args ...string) string {
		t.Helper()
		out, _, err := run(t, append(args, "--data", data)...)
		noError(t, err)
		return out
	}
	fromFile := output("forecast", "--history", past, "--json", asked)
	var got running.Published
	noError(t, json.Unmarshal([]byte(fromFile), &got))
	// The firm's projects take 22 h on 16, and 60 of them count three quarters: 1.27 times 400 h is the least to come.
	if got.Project != "R" || !got.AtRisk || got.Total.P50 != 150+got.Jobs[1].Forecast.Value || got.Total.P50 < 150+508 {
		t.Errorf("got %s", fromFile)
	}
	output("import", past)
	if stored := output("forecast", "--json", asked); stored != fromFile {
		t.Errorf("from the store: %s\nfrom the file:  %s", stored, fromFile)
	}
	output("import", asked)
	if stored := output("forecast", "--json"); stored != fromFile {
		t.Errorf("imported: %s\nfrom the file: %s", stored, fromFile)
	}
	if text := output("forecast"); !strings.Contains(text, "Shop · Acme · Ann") || !strings.Contains(text, "500 h") {
		t.Errorf("for people: %s", text)
	}
}
