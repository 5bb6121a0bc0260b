package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/internal/history"
	"precedent/internal/sample"
	"precedent/views"
)

// BenchmarkHistory times search keystrokes and the history's pages through HTTP.
func BenchmarkHistory(b *testing.B) {
	for _, size := range []int{13_000, 130_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			projects := sample.Generate(size, 11, history.NewDate(2026, 6, 1))
			s := historySite(b, projects)
			s.searchFor("q=ready")
			largest := s.learned().Names.Customers("", 1)[0]
			for name, path := range map[string]string{
				"list": "/history", "project": views.ProjectURL(projects[size/2].ID), "customers": "/customers",
				"customer": views.CustomerURL(largest), "cross-booked": crossBookedPath, "left-out": leftOutPath, "spellings": spellingsPath,
			} {
				b.Run(name, func(b *testing.B) { timeReplies(b, func(int) reply { return s.get(path) }) })
			}
			var keystrokes []string
			for _, text := range []string{"project management website", "anual reprot 2024", "logodesign for " + largest} {
				for end := range text {
					keystrokes = append(keystrokes, "/history?q="+strings.ReplaceAll(text[:end+1], " ", "+"))
				}
			}
			b.Run("keystroke", func(b *testing.B) {
				timeReplies(b, func(i int) reply { return s.fragment(http.MethodGet, keystrokes[i%len(keystrokes)], nil) })
			})
		})
	}
}

func timeReplies(b *testing.B, ask func(turn int) reply) {
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		if got := ask(len(times)); got.Status != http.StatusOK {
			b.Fatalf("%s gets %d", got.Path, got.Status)
		}
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}
