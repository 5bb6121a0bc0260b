//go:build linux || darwin

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"precedent/internal/history"
)

// importCost runs an import as a process of its own.
func importCost(b *testing.B, dir string, write func(io.Writer)) (seconds, peakMB float64) {
	path := writtenFile(b, write)
	defer os.Remove(path)
	began := time.Now()
	p := launch(b, nil, "import", path, "--data", dir)
	p.finish(b)
	return time.Since(began).Seconds(), p.peakMB()
}

func exportedLines(b *testing.B, dir string) []string {
	exported, err := io.ReadAll(launch(b, nil, "export", "--data", dir).out)
	noError(b, err)
	return slices.Sorted(strings.Lines(string(exported)))
}

func BenchmarkImportJobs(b *testing.B) {
	for _, rows := range []int{120_000, 1_200_000} {
		b.Run(fmt.Sprintf("rows=%d", rows), func(b *testing.B) {
			for b.Loop() {
				took, peak := importCost(b, b.TempDir(), jobRows.rows(rows))
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(took, "s")
				b.ReportMetric(peak, "peak-MB")
			}
		})
	}
}

// timeEntries writes the weeks from first up to last of an invented firm's time tracker: 35 people with five entries
// a day, on projects that last ten weeks. One entry in fifty is corrected after its first export.
func timeEntries(first, last int) func(io.Writer) {
	return func(out io.Writer) {
		fmt.Fprintln(out, "User,Client,Project,Task,Description,Start date,Start time,Duration")
		for week := first; week < last; week++ {
			random := rand.New(rand.NewPCG(uint64(week), 1))
			for i := range 35 * 5 * 5 {
				project, minutes := 4*week+random.IntN(40), 15*(1+random.IntN(7))
				if random.IntN(50) == 0 && week < last-1 {
					minutes += 15
				}
				fmt.Fprintf(out, "Person %d,Customer %d,Project %d,Task %d,,%s,%d:00,%d:%02d:00\n",
					i/25, project%70, project, random.IntN(12), history.NewDate(2020, 1, 6+7*week+i/5%5), 8+2*(i%5),
					minutes/60, minutes%60)
			}
		}
	}
}

// BenchmarkWeeklyExports imports "the last 12 months" 150 times, and then the same entries at once.
func BenchmarkWeeklyExports(b *testing.B) {
	const exports, year = 150, 52
	for b.Loop() {
		weekly, once := b.TempDir(), b.TempDir()
		var seconds []float64
		for week := range exports {
			took, _ := importCost(b, weekly, timeEntries(week, week+year))
			seconds = append(seconds, took)
		}
		b.ReportMetric(seconds[1], "second-s")
		b.ReportMetric(seconds[exports-1], "last-s")
		b.ReportMetric(float64(databaseBytes(b, weekly))/1e6, "weekly-MB")

		took, peak := importCost(b, once, timeEntries(0, exports-1+year))
		b.ReportMetric(took, "once-s")
		b.ReportMetric(peak, "once-peak-MB")
		b.ReportMetric(float64(databaseBytes(b, once))/1e6, "once-MB")
		if !slices.Equal(exportedLines(b, weekly), exportedLines(b, once)) {
			b.Error("the weekly exports add up to another history than the same entries at once")
		}

		took, peak = importCost(b, weekly, func(out io.Writer) {
			fmt.Fprint(out, "Project,Job,Actual\nFlyer,Layout,3\n")
		})
		b.ReportMetric(took, "one-row-s")
		b.ReportMetric(peak, "one-row-peak-MB")
	}
}
