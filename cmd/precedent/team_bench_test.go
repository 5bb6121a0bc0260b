//go:build linux || darwin

package main

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"precedent/internal/stats"
)

const (
	teamSize    = 50
	teamPause   = 500 * time.Millisecond
	teamTime    = time.Minute
	teamImports = 2 // the server learns again after each
)

// timeTeam has many leads edit an offer each while history is imported. An edit's time
// counts from when it was due, so a slow answer does not hide the wait of those behind it.
func (s *stage) timeTeam(b *testing.B) {
	editors := make([]*editor, teamSize)
	for i := range editors {
		editors[i] = &editor{firm: s.firm, path: s.newOffer(b, i, 10)}
	}
	times := make([][]float64, teamSize)
	var imports []float64
	for b.Loop() {
		var team errgroup.Group
		began := time.Now()
		for i, lead := range editors {
			team.Go(func() error {
				for due := teamPause * time.Duration(i) / teamSize; due < teamTime; due += teamPause {
					time.Sleep(due - time.Since(began))
					if err := []func() error{lead.slide, lead.typeHours}[lead.edits%2](); err != nil {
						return err
					}
					times[i] = append(times[i], (time.Since(began)-due).Seconds()*1000)
				}
				return nil
			})
		}
		for i, projects := range slices.Collect(slices.Chunk(s.unseen, len(s.unseen)/teamImports)) {
			file := historyFile(b, projects)
			time.Sleep(teamTime/12 + teamTime*time.Duration(i)/teamImports - time.Since(began))
			sent := time.Now()
			s.must(b, http.MethodPost, "/api/import", file, false)
			imports = append(imports, time.Since(sent).Seconds()*1000)
		}
		noError(b, team.Wait())
	}
	all := slices.Concat(times...)
	slices.Sort(all)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(all)), "edits")
	b.ReportMetric(stats.Quantile(all, 0.5), "p50-ms")
	b.ReportMetric(stats.Quantile(all, 0.99), "p99-ms")
	b.ReportMetric(slices.Max(imports), "api.import-ms")
	b.ReportMetric(s.residentMB(b), "resident-MB")
}
