package web

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"precedent/internal/auth"
	"precedent/internal/testenv"
)

// Invented time entries in the shape of a Toggl export. The two of "Sauna sketch" sum to 19.5 h.
const saunaEntries = `User,Email,Client,Project,Task,Description,Billable,Start date,Start time,End date,End time,Duration,Tags
Ada,ada@firm.example,Nordbad,NB sauna,Sauna sketch,,Yes,2026-11-02,08:00:00,2026-11-02,18:00:00,10:00:00,
Ada,ada@firm.example,Nordbad,NB sauna,Sauna sketch,,Yes,2026-11-03,08:00:00,2026-11-03,17:30:00,09:30:00,
Ben,ben@firm.example,Nordbad,NB sauna,Steam tests,,Yes,2026-11-04,08:00:00,2026-11-04,12:00:00,04:00:00,
Ben,ben@firm.example,Others,Flyer,Layout,,Yes,2026-11-05,08:00:00,2026-11-05,09:00:00,01:00:00,
`

func TestTwoPeopleFromSetUpToNewEvidence(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t).withAgency(200)
	ada, ben := site.newBrowser(), site.newBrowser()
	ada.setUp("Ada Admin")
	ben.join(ada.invite("Ben Lead"))
	ada.saveSetting("/settings", "[name=name]", "Invented Studio")
	ada.saveSetting("/settings/rates", "[name=standard-price]", "150")

	ada.startOffer("Sauna signage", "Nordbad", "Sauna sketches\t\t12", "Enamel plates\t\t6")
	reviewTwice(ada, ben)

	ada.press("Send")
	ada.press("Issue revision 1")
	ada.waitFor("#answer", "awaits an answer")
	ada.press("Revise")
	ada.fill("#field-2-planned", "8"+kb.Enter)
	ada.saved()
	ada.press("Send")
	ada.press("Issue revision 2")
	ada.waitFor("#answer", "awaits an answer")
	reader := site.member("Rita Reader", auth.Reader)
	// 16 h and then 8 h, at 150.
	for path, want := range map[string]string{"/offers/1/revisions/1/pdf": "2,400.00", "/offers/1/revisions/2/pdf": "1,200.00"} {
		pdf := reader.get(path)
		if text := testenv.PDFText(t, []byte(pdf.Body)); pdf.Status != http.StatusOK || !strings.Contains(text, want) || strings.Contains(text, "too tight") {
			t.Errorf("%s: %s", path, text)
		}
	}
	ada.press("Mark as won")
	ada.press("Follow the project")
	recordAndClose(ada)

	ben.startOffer("Sauna signage, second floor", "Nordbad", "Sauna sketches\t\t10")
	ben.waitFor("#similar li", "Lesson: Enamel needs a steam test")
	ben.click("#open-1")
	ben.waitFor("#panel-1 .precedents", "Took 19.5 h on an estimate of 12")
	if forgotten := evaluate[string](ben, element("#forgotten")+".textContent"); !strings.Contains(forgotten, "Steam tests") {
		t.Errorf("the unplanned job is not proposed: %s", forgotten)
	}
	ben.open("/")
	ben.waitFor("[aria-label=Closed]", "Sauna signage")
	ben.look("home")
}

func (b *browser) saveSetting(path, field, value string) {
	b.open(path)
	b.fill(field, value)
	b.press("Save")
	b.waitFor("main [role=status]", "aved")
}

func (b *browser) startOffer(title, customer string, jobs ...string) {
	b.open("/offers/new")
	b.fill("[name=title]", title)
	b.fill("[name=customer]", customer+kb.Enter)
	b.waitUntil(`document.activeElement.id === "add-title"`)
	for _, job := range jobs {
		b.keys(job + kb.Enter)
		b.saved()
	}
}

// reviewTwice has Ben ask for a change and then approve, and shows that an edit in between voids an approval.
func reviewTwice(ada, ben *browser) {
	ada.press("Review")
	ada.press("Ask for the review")
	ada.waitFor("#reviews", "Waiting")

	ben.open("/")
	ben.click("#waiting-reviews a")
	ben.click("#reviewed a[title]")
	ben.waitFor("#panel-1", "8 times in 10")
	ben.press("Review")
	ben.waitUntil(element("#comments select"))
	evaluate[bool](ben, element("#comments select")+".focus() ?? true")
	ben.keys(kb.ArrowDown + kb.Tab + "12 h is too tight")
	ben.press("Add the comment")
	ben.waitFor("#reviewed", "too tight")
	ben.look("review")
	ben.press("Approve")
	ben.waitFor("#reviews", "Approved")

	ada.press("Jobs")
	ada.waitFor("#job-1", "Ben Lead: 12 h is too tight")
	ada.fill("#field-1-planned", "16")
	ada.press("Review") // leaving the page saves the field first
	ada.waitFor("#reviews", "Approval void")
	ada.press("Ask again")
	ada.waitFor("#reviews", "Waiting")
	ben.open("/offers/1/review")
	ben.press("Approve")
	ben.waitFor("#reviews", "Approved")
}

func recordAndClose(b *browser) {
	entries := filepath.Join(b.site.tb.TempDir(), "entries.csv")
	must(b.site.tb, os.WriteFile(entries, []byte(saunaEntries), 0o600))
	b.fill("#field-2-actual", "7:30"+kb.Enter)
	b.waitFor("#worked", "7.5 h")
	b.press("Link to the tracker")
	b.upload("[name=files]", entries)
	b.look("bookings-search")
	b.press("Read the files")
	b.waitFor("#import-totals", "24.5 h")
	b.click("#import-confirm .primary")
	b.click(`[aria-label="Link: NB sauna"]`)
	b.waitFor("#match", "23.5 h booked")
	b.look("bookings")
	b.pickImportOption("#match tbody select", "Unplanned")
	b.press("Save the matches")
	b.waitFor("#worked", "31 h")
	b.press("Change the matches") // saving them again must not double the hours
	b.press("Save the matches")
	b.waitFor("#worked", "31 h")
	b.click("#field-1-done")
	b.waitFor("#worked", "1 of")
	b.waitFor("#actual-jobs tr:has(.badge)", "Steam tests")
	b.fill("#field-0-lesson", "Enamel needs a steam test")
	b.look("actuals")
	b.press("Close and add to history")
	b.waitFor("#closing", "part of the history")
}
