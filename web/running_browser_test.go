package web

import (
	"fmt"
	"testing"
	"time"

	"precedent/internal/history"
)

// weeksOfWork is six weeks of a time tracker's entries. Each task has its first day, its days and its hours a day.
func weeksOfWork() string {
	text, began := togglHeader, history.DateOf(time.Now())-42
	for _, task := range []struct {
		title             string
		first, days, each int
	}{
		{"Concept", 0, 7, 5}, {"Screen design", 8, 14, 6}, {"Frontend dev", 20, 21, 5}, {"Newsletter form", 34, 4, 3},
		{"CMS set-up", 30, 10, 3},
	} {
		for day := task.first; day < task.first+task.days; day++ {
			text += fmt.Sprintf("%s,Seehotel,SEE-27,%s,,%s,09:00,%d:00\n", task.title[:1], task.title, began+history.Date(day), task.each)
		}
	}
	return text
}

// seehotel is a won offer with the weeks of work in the history, but not linked to them.
func (s *site) seehotel() drafting {
	s.tb.Helper()
	s.books(weeksOfWork())
	return s.won("Website relaunch", "Seehotel", "Concept\t32", "Screen design\t60", "Front-end development\t110",
		"Content management system\t80", "Testing\t24", "Project management\t30")
}

func TestFollowingAProjectInTheBrowser(t *testing.T) {
	t.Parallel()
	s := newSite(t).withAgency(60)
	d, b := s.seehotel(), s.newBrowser()
	b.open(d.url("/actuals"))
	b.look("progress-new")
	b.press("Link to the tracker")
	b.fill("[name=q]", "SEE-27")
	b.waitFor("#tracked-projects li:first-child", "SEE-27")
	b.look("progress-search")
	b.click(`[aria-label="Link: SEE-27"]`)
	b.waitFor("#match", "266 h booked")
	b.look("progress-matches")
	b.press("Save the matches")
	b.waitFor("#unmatched", "12 h on 1 job")
	b.waitFor("#actual-1 .forecast", "35 h") // it has rested for five weeks
	b.look("progress-unmatched")
	b.press("Match it")
	b.pickImportOption(`[aria-label="The job for Newsletter form"]`, "Unplanned")
	b.press("Save the matches")
	b.click("#field-1-done")
	b.click("#field-2-done")
	b.waitFor("#worked", "2 of 7 jobs done")
	b.waitFor("#reasons", "254 h against 227 h planned")
	b.click("#method summary")
	b.look("progress")
	b.open("/")
	b.look("home-at-risk")
	b.open(s.pastURL("SEE-27"))
	b.waitFor("#offered", "Website relaunch")
	b.look("project-running")
}
