package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMissedFloorFails(t *testing.T) {
	const offers = `echo '{"informed": {"log_error": 0.94}, "total": null}'`
	const tables = `echo '{"table": "a", "log_error": 0.3}'; echo '{"table": "b", "log_error": 0.5}'`
	for name, c := range map[string]struct {
		script string
		floor  floor
		miss   string
	}{
		"on the floor":     {offers, atMost("informed.log_error", 0.94), ""},
		"too high":         {offers, atMost("informed.log_error", 0.939), "is 0.94, and must be at most 0.939"},
		"too low":          {offers, between("informed.log_error", 0.95, 1), "must be from 0.95 to 1"},
		"null":             {offers, atMost("total", 1), "printed no total"},
		"misspelt":         {offers, atMost("informed.logerror", 1), "printed no informed.logerror"},
		"first table":      {tables, atMost("a.log_error", 0.4), ""},
		"second table":     {tables, atMost("b.log_error", 0.4), "b.log_error is 0.5"},
		"imports":          {"echo 17 of 17 files right", atLeast("right", 17), ""},
		"too few imports":  {"echo 0 of 0 files right", atLeast("right", 17), "right is 0"},
		"a failing scorer": {"echo a.csv: refused; exit 1", atLeast("right", 0), "a.csv: refused"},
		"no figures":       {"echo usage", atLeast("right", 0), "cannot read"},
	} {
		shared := t.TempDir()
		if err := os.WriteFile(filepath.Join(shared, "scorer"), []byte(c.script), 0o600); err != nil {
			t.Fatal(err)
		}
		err := runAll(io.Discard, []check{{"sh scorer", []floor{c.floor}}}, shared, "precedent")
		if (err == nil) != (c.miss == "") || err != nil && !strings.Contains(err.Error(), c.miss) {
			t.Errorf("%s: got %v, want %q", name, err, c.miss)
		}
	}
}
