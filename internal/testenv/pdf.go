package testenv

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"
)

// PDFText reads a PDF's text with Poppler, which must find no fault in it. Words are parted by single spaces.
func PDFText(tb testing.TB, file []byte) string {
	tb.Helper()
	var complaints bytes.Buffer
	command := exec.Command(Program(tb, "pdftotext"), "-layout", "-", "-")
	command.Stdin, command.Stderr = bytes.NewReader(file), &complaints
	text, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		tb.Fatalf("pdftotext: %v %s", err, &complaints)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}
