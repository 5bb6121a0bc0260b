package testenv

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// ShownAsCSV is the format in which LibreOffice saves cells as it shows them, in UTF-8 and parted by |.
const ShownAsCSV = "csv:Text - txt - csv (StarCalc):124,34,76"

// LibreOffice opens a file of this name in Calc, and returns it as saved in a format such as "xlsx".
func LibreOffice(tb testing.TB, name string, file []byte, format string) []byte {
	tb.Helper()
	program, dir := Program(tb, "soffice", "libreoffice"), tb.TempDir()
	source, saved := filepath.Join(dir, name), filepath.Join(dir, "saved")
	if err := os.WriteFile(source, file, 0o600); err != nil {
		tb.Fatal(err)
	}
	// With a profile of its own, it neither waits for another LibreOffice nor takes that one's settings.
	profile := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, "profile"))}
	command := exec.CommandContext(tb.Context(), program, "-env:UserInstallation="+profile.String(),
		"--headless", "--convert-to", format, "--outdir", saved, source)
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	said, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("LibreOffice: %v: %s", err, said)
	}
	extension, _, _ := strings.Cut(format, ":")
	content, err := os.ReadFile(filepath.Join(saved, strings.TrimSuffix(name, filepath.Ext(name))+"."+extension))
	if err != nil {
		tb.Fatalf("LibreOffice saved nothing: %s", said)
	}
	return content
}
