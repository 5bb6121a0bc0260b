package main

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"precedent/internal/history"
)

func TestTheDayOfUndatedWorkIsAskedForUntilItCanBeRead(t *testing.T) {
	ask := func(typed string) (history.Date, error) {
		return askDay(bufio.NewScanner(strings.NewReader(typed)), io.Discard, "old.csv")
	}
	for typed, want := range map[string]history.Date{"spring\n03/04/2024\n 2024-04-03\n": history.NewDate(2024, 4, 3), "\n": 0} {
		if got, err := ask(typed); got != want || err != nil {
			t.Errorf("%q: got %v, %v; want %v", typed, got, err, want)
		}
	}
	if _, err := ask(""); err == nil || !strings.Contains(err.Error(), "--dated") {
		t.Errorf("without an answer, got %v", err)
	}
}
