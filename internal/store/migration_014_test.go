package store

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/offer"
)

// openedFromFormat10 fills a database of the released format, and opens it.
func openedFromFormat10(t *testing.T, fill string) *Store {
	t.Helper()
	dir := t.TempDir()
	noError(t, create(t.Context(), dir, firmMark))
	noError(t, using(filepath.Join(dir, FileName), writing, func(db *sql.DB) error {
		provider, err := newProvider(db)
		noError(t, err)
		_, err = provider.UpTo(t.Context(), 10)
		noError(t, err)
		_, err = db.ExecContext(t.Context(), fill)
		return err
	}))
	s, err := Open(t.Context(), dir)
	noError(t, err)
	t.Cleanup(func() { noError(t, s.Close()) })
	return s
}

func TestAnOldRevisionGetsTheJobsThatItPrinted(t *testing.T) {
	// Since revision 1, Layout was cut, Hosting removed, Testing added, the percentage doubled
	// and the customer changed.
	s := openedFromFormat10(t, format1Offer(1, "draft", `{"edition": 9, "customer": "Bolt",
		"pricing": {"letter": {"address": "Seequai 4", "language": "de"}}, "jobs": [
		{"id": 1, "title": "Layout", "own": 6}, {"id": 2, "title": "Text", "own": 10},
		{"id": 4, "title": "Lead", "kind": "percentage", "percent": 20}, {"id": 5, "title": "Testing", "own": 2}]}`)+`
		INSERT INTO revisions VALUES (NULL, 1, 1, '', '{"edition": 3, "customer": "Alpenvelo", "address": "Seequai 4",
		"quote": {"terms": {"currency": "CHF"}, "reserve": {"hours": "2.5"}, "lines": [
		{"job": 1, "title": "Layout", "planned": "10"}, {"job": 2, "title": "Text", "planned": "10"},
		{"job": 3, "title": "Hosting", "kind": "fixed", "amount": "900"},
		{"job": 4, "title": "Lead", "kind": "percentage", "planned": "2"}]}}', x'', x'');`)
	o, err := s.Offer(t.Context(), 1)
	noError(t, err)
	if letter := o.Pricing.Letter; letter.Address != nil || letter.Language != "" {
		t.Errorf("Bolt's draft has Alpenvelo's letter: %+v", letter)
	}
	revision, err := s.SentRevision(t.Context(), 1, 1)
	noError(t, err)
	o.Status = offer.Draft
	noError(t, o.Win(revision, nil))
	got := fmt.Sprintf("%s, %g h reserve", o.Customer, o.Reserve.Sent)
	for i, hours := range o.PlannedHours() {
		job := o.Jobs[i]
		got += fmt.Sprintf("; %s %g, own %g, for %s", job.Title, hours.Value, job.Own.Value, job.Amount)
	}
	const want = "Alpenvelo, 2.5 h reserve; Layout 10, own 0, for 0; Text 10, own 10, for 0; " +
		"Hosting 0, own 0, for 900; Lead 2, own 0, for 0"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAnOldReviewKeepsItsVerdictAndRemarks(t *testing.T) {
	s := openedFromFormat10(t, format1Offer(1, "draft", `{"jobs": null}`)+
		`INSERT INTO reviews VALUES (1, 2, 'Ben', 'Ada', 100, 'Enough?', 'approved', 7, 200, 'Just');`)
	reviews, err := s.Reviews(t.Context(), 1)
	noError(t, err)
	if r := reviews[0]; r.Verdict != offer.Approved || r.Edition != 7 || r.Digest != nil || r.Remark != "Just" {
		t.Errorf("the review is %+v", r)
	}
	comments, err := s.Comments(t.Context(), 1)
	noError(t, err)
	want := []offer.Comment{
		{Reviewer: 2, Author: "Ada", At: time.Unix(100, 0), Text: "Enough?"},
		{Reviewer: 2, Author: "Ben", At: time.Unix(200, 0), Text: "Just"},
	}
	if diff := cmp.Diff(want, comments); diff != "" {
		t.Error(diff)
	}
}
