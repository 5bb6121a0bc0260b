package backtest

import (
	"fmt"
	"testing"

	"precedent/internal/history"
)

// largeProjects joins the agency's projects into some of many jobs. No title comes twice in one of them.
func largeProjects(count, jobs int) []history.Project {
	var joined []history.Project
	var times map[string]int
	for _, project := range agency(count * jobs / 4) {
		if len(joined) == 0 || len(joined[len(joined)-1].Jobs) == jobs {
			joined, times = append(joined, project), map[string]int{}
			joined[len(joined)-1].Jobs = nil
		}
		last := &joined[len(joined)-1]
		for _, job := range project.Jobs {
			if job.Finished.IsZero() || !job.Estimated.Positive() || len(last.Jobs) == jobs {
				continue
			}
			if times[job.Title]++; times[job.Title] > 1 {
				job.Title = fmt.Sprintf("%s, part %d", job.Title, times[job.Title])
			}
			last.Jobs = append(last.Jobs, job)
		}
	}
	return joined[:count]
}

func BenchmarkRun(b *testing.B) {
	run := func(name string, generate func() []history.Project) {
		b.Run(name, func(b *testing.B) {
			projects := generate()
			for b.Loop() {
				if _, err := Run(b.Context(), projects, Options{Analyzer: analyze}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("projects=1500", func() []history.Project { return agency(1500) })
	run("projects=13000", func() []history.Project { return agency(13_000) })
	run("projects=400,jobs=250", func() []history.Project { return largeProjects(400, 250) })
}
