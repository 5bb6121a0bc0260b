package web

import "testing"

func TestImportAsksAboutASumAndAccountsForEveryHour(t *testing.T) {
	b := newSite(t).newBrowser()
	b.open("/imports")
	b.upload("#import-drop input", workbookFixture(t, "Yard.xlsx",
		worksheet{"Sheet1", "Task;Planned;Actual\nHull;5;7\nSand;2;3\nPaint;3;4\nSail;1;2"}))
	b.waitFor("#import-file-0", "may be a total, or otherwise worked out from other rows")
	b.look("import-sum-asked")
	b.pickImportOption("#import-file-0 [name=sums]", "T")
	b.waitFor(".import-account", "Skipped as totals")
	b.waitFor(".import-account tfoot", "16") // 7 + 3 + 4 + 2
	b.waitFor("#import-file-0", "When was this work done?")
	b.look("import-account")
}
