//go:build linux || darwin

package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"precedent/internal/table/tabletest"
)

// timeCancel starts a task again and again, cancels it ever later until it ends by itself, and reports the longest wait.
func (f *firm) timeCancel(b *testing.B, name string, start func() (answer, error)) {
	const longestDelay = 30 * time.Second
	b.Run(name, func(b *testing.B) {
		var slowest time.Duration
		cancelled := 0
		for b.Loop() {
			for delay := time.Duration(0); delay < longestDelay; delay += 200*time.Millisecond + delay/3 {
				got, err := start()
				if noError(b, err); !got.isUnderWay() {
					break
				}
				time.Sleep(delay)
				began := time.Now()
				response, err := f.client.Post(f.url+got.path+"/cancel", "", nil)
				noError(b, err)
				noError(b, response.Body.Close())
				got, err = f.await(got, nil)
				noError(b, err)
				if slowest = max(slowest, time.Since(began)); !strings.Contains(got.body, "Cancelled.") {
					break
				}
				cancelled++
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(cancelled), "cancelled")
		b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	})
}

// BenchmarkCancel cancels the tasks of a firm with 13,000 projects, which imports a large file of each kind.
func BenchmarkCancel(b *testing.B) {
	s := newStage(b, 13_000, 1)
	request := func(method, path string) func() (answer, error) {
		return func() (answer, error) { return s.send(method, path, "") }
	}
	s.timeCancel(b, "replay", request(http.MethodPost, "/accuracy/replay"))

	uploaded, err := s.sendFile("/tables", "file", benchFile(b, "past.csv", tabletest.InventedCSV(10_000, 190)))
	noError(b, err)
	s.timeCancel(b, "table-check", request(http.MethodGet, uploaded.path+"/check"))
	s.timeCancel(b, "table-estimate", request(http.MethodGet, uploaded.path+"/estimate"))
	s.timeCancel(b, "table-compare", request(http.MethodPost, uploaded.path+"/compare"))

	workbook := writtenFile(b, entryRows.workbook(b, 200_000, 99e6))
	s.timeCancel(b, "read-workbook", func() (answer, error) { return s.sendFile("/imports", "files", workbook) })
	entries := writtenFile(b, entryRows.bytes(99e6))
	read := func() (answer, error) { return s.sendFile("/imports", "files", entries) }
	s.timeCancel(b, "read", read)
	preview, err := s.await(read())
	noError(b, err)
	s.timeCancel(b, "import", request(http.MethodPost, preview.path))
	if _, err := s.send(http.MethodGet, preview.path, ""); err == nil { // every try was cancelled
		_, err = s.await(s.post(preview.path, nil))
		noError(b, err)
	}
	s.timeCancel(b, "read-again", read)
	s.timeCancel(b, "backup", request(http.MethodPost, "/settings/backups"))
	s.timeCancel(b, "undo", request(http.MethodPost, "/imports/2/undo"))
}
