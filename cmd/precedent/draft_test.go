package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDraftOfAFileAndOfTheStoredHistoryAgree(t *testing.T) {
	past, dir := hopefulHistory(t, 30), t.TempDir()
	data, mail := filepath.Join(dir, "data"), filepath.Join(dir, "mail.eml")
	const text = "From: Ann Lee <ann@oak.example>\r\n\r\nWe need a flyer with a new layout. We don't need a concept.\r\n"
	if err := os.WriteFile(mail, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	out, _, err := run(t, "draft", "--history", past, mail)
	jobs, ruledOut, _ := strings.Cut(out, "Ruled out")
	for _, want := range []string{"Ann Lee", "Layout", "“We need a flyer with a new layout.”", "in 10 of 10 similar projects"} {
		if err != nil || !strings.Contains(jobs, want) || !strings.Contains(ruledOut, "Concept") {
			t.Fatalf("got %v, want %q:\n%s", err, want, out)
		}
	}
	if _, _, err := run(t, "import", "--data", data, past); err != nil {
		t.Fatal(err)
	}
	if stored, _, err := run(t, "draft", "--data", data, mail); err != nil || stored != out {
		t.Errorf("the stored history gave %v:\n%s\nthe file:\n%s", err, stored, out)
	}
	out, _, err = run(t, "draft", "--history", past, "--json", mail, mail, "absent.txt")
	if err == nil || !strings.Contains(err.Error(), "absent.txt") || strings.Count(out, "\n") != 2 {
		t.Errorf("got %v:\n%s", err, out)
	}
}
