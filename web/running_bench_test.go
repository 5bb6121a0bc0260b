package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"precedent/internal/history"
	"precedent/internal/sample"
	"precedent/views/offerview"
)

// BenchmarkRunningPages draws the pages of running projects in a history of 13,000, with 50 won offers. Each is linked
// to a project with 600 time entries on 30 tasks, and has an addendum.
func BenchmarkRunningPages(b *testing.B) {
	const projects, won, tasks, days = 13_000, 50, 30, 20
	s := newSite(b)
	s.seedHistory(sample.Generate(projects, 7, history.DateOf(time.Now())))
	var jobs []string
	var booked strings.Builder
	booked.WriteString(togglHeader)
	for task := range tasks {
		title := fmt.Sprintf("Screen %c%c", 'A'+task/26, 'a'+task%26)
		jobs = append(jobs, title+"\t30")
		for entry := range won * days {
			day := history.DateOf(time.Now()) - history.Date(1+task+entry%days)
			fmt.Fprintf(&booked, "P%d-%d,Tal,TAL-%[1]d,%[3]s,,%s,09:00,2:00\n", entry/days, task, title, day)
		}
	}
	s.books(booked.String())
	var d drafting
	for i := range won {
		d = s.won(fmt.Sprint("Portal ", i), "Tal", strings.Join(jobs, "\n"))
		d.link(fmt.Sprint("TAL-", i))
		change := d.addendum("More")
		change.do("/jobs", "pasted", "Training\t8")
		change.ordered()
	}
	for _, page := range []struct{ name, path, shows string }{
		{"home", "/", "#at-risk"},
		{"progress", d.url("/actuals"), "#forecast polyline"},
		{"matches", offerview.MatchesURL(d.id, true), "#match tbody tr"},
		{"search", d.url("/actuals/bookings?q=website"), "#tracked-projects li"},
		{"project", s.pastURL("TAL-0"), "#forecast polyline"},
	} {
		if got := s.get(page.path); got.Status != http.StatusOK || got.Find(page.shows).Length() == 0 {
			b.Fatalf("%s lacks %s", page.path, page.shows)
		}
		b.Run(page.name, func(b *testing.B) {
			for b.Loop() {
				s.get(page.path)
			}
		})
	}
	// Two requests, of which the second finds the list of forecasts stale.
	b.Run("tick-then-home", func(b *testing.B) {
		for was, value := "", "on"; b.Loop(); was, value = value, was {
			d.do("/actuals/field", "job", "1", "field", "done", "was", was, "value", value)
			s.get("/")
		}
	})
}
