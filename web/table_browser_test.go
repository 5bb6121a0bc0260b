package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"precedent/internal/table/tabletest"
)

func TestBrowserGoesFromUploadToPlan(t *testing.T) {
	file := filepath.Join(t.TempDir(), "Invented projects.csv")
	must(t, os.WriteFile(file, []byte(tabletest.InventedCSV(120, 1)), 0o600))
	b := newSite(t).newBrowser()
	b.open("/tables")
	b.look("tables")
	b.upload("[name=file]", file)
	b.press("Upload")
	b.waitFor(".page-head", "120 projects · effort: effort · size: size")
	evaluate[bool](b, element("[name=use-6]")+".focus() ?? true")
	b.keys("L")
	b.look("table-columns")

	b.press("Save and check")
	b.waitFor("#findings", "size explains")
	b.press("Analogy-X")
	b.look("table-check")
	if strings.Contains(b.text("main"), "noise1") {
		t.Error("the check uses the column that was left out")
	}

	b.press("Estimate a project")
	b.fill(`[name="value.size"]`, "150")
	b.keys("\th\ta")
	b.waitFor("#drivers", "complexity high")
	b.waitFor("#drivers", "size 150")
	b.waitUntil(`location.search.includes("platform=app")`)
	nearest, before := b.text("#nearest tbody th"), b.text("#range")
	b.press("Ignore")
	b.waitFor("#ignored", nearest)
	if b.text("#nearest tbody th") == nearest || b.text("#range") == before || b.value(`[name="value.size"]`) != "150" {
		t.Errorf("after ignoring %s: %s", nearest, b.text("main"))
	}
	b.look("table-estimate")

	b.press("Compare the methods")
	b.press("Run the comparison")
	b.waitFor("#verdict", "came closest")
	if rows := evaluate[int](b, `document.querySelectorAll("#measures tbody tr").length`); rows != 8 {
		t.Errorf("%d methods were compared", rows)
	}
	b.look("table-compare")

	b.press("See what would make a project cheaper")
	b.click(`[name="change:platform"]`)
	b.waitFor(".plan-steps", "platform")
	b.press("Accept")
	b.waitFor("#plan-taken", "platform")
}
