//go:build linux || darwin

package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"precedent/internal/app/sources"
)

// mostMemoryMB is what the manual says to give a server.
const mostMemoryMB = 2000

// peakMB returns the most memory that a process has had, once it has ended.
func (p *process) peakMB() float64 {
	usage, _ := p.ProcessState.SysUsage().(*syscall.Rusage)
	peak := float64(usage.Maxrss)
	if runtime.GOOS == "linux" {
		peak *= 1024
	}
	return peak / 1e6
}

func (p *process) reportCost(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(p.peakMB(), "peak-MB")
	b.ReportMetric((p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds(), "cpu-s")
}

// stopWithinMemory ends a server, and reports what it has cost.
func (f *firm) stopWithinMemory(b *testing.B) {
	f.stop(b)
	if f.reportCost(b); f.peakMB() > mostMemoryMB {
		b.Errorf("it took %.0f MB", f.peakMB())
	}
}

// sendFile posts a file from disk as a form's field or, without one, as the body.
func (f *firm) sendFile(address, field, path string) (answer, error) {
	file, err := os.Open(path)
	if err != nil {
		return answer{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return answer{}, err
	}
	before, after, kind := "", "", "text/plain"
	if field != "" {
		before = fmt.Sprintf("--edge\r\nContent-Disposition: form-data; name=%q; filename=\"hours\"\r\n\r\n", field)
		after, kind = "\r\n--edge--\r\n", "multipart/form-data; boundary=edge"
	}
	request, err := http.NewRequest(http.MethodPost, f.url+address,
		io.MultiReader(strings.NewReader(before), file, strings.NewReader(after)))
	if err != nil {
		return answer{}, err
	}
	request.ContentLength = int64(len(before)+len(after)) + info.Size()
	request.Header.Set("Content-Type", kind)
	request.Header.Set("Authorization", "Bearer "+f.token)
	response, err := f.client.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Request.URL.Path, string(content)}, err
}

func (a answer) isUnderWay() bool { return strings.Contains(a.body, `id="task-cancel"`) }

// await follows a task to its end.
func (f *firm) await(got answer, err error) (answer, error) {
	for err == nil && got.isUnderWay() {
		got, err = f.send(http.MethodGet, got.path, "")
	}
	return got, err
}

// importOnPage uploads a file, and confirms its preview.
func (f *firm) importOnPage(path string) error {
	got, err := f.await(f.sendFile("/imports", "files", path))
	if err == nil && strings.HasPrefix(got.path, "/imports/uploads/") {
		if got, err = f.await(f.post(got.path, nil)); err == nil && got.path == "/imports" {
			return nil
		}
	}
	return errors.Join(err, fmt.Errorf("the import ended with %d at %s: %.5000s", got.status, got.path, got.body))
}

// BenchmarkLargeFile imports 250 MB, or as many jobs as it may. The server's figure includes learning from them.
func BenchmarkLargeFile(b *testing.B) {
	for name, write := range map[string]func(io.Writer){
		"tickets": ticketRows.bytes(250e6), "entries": entryRows.bytes(250e6), "jobs": jobRows.rows(sources.MaxJobs),
	} {
		b.Run(name, func(b *testing.B) {
			path := writtenFile(b, write)
			dir := b.TempDir()
			for _, run := range []string{"command", "command-again"} {
				b.Run(run, func(b *testing.B) {
					var p *process
					for b.Loop() {
						p = launch(b, nil, "import", path, "--data", dir)
						p.finish(b)
					}
					p.reportCost(b)
				})
			}
			b.Run("server", func(b *testing.B) {
				var f *firm
				for b.Loop() {
					f = newFirm(b)
					noError(b, f.importOnPage(path))
					f.stop(b)
				}
				f.reportCost(b)
			})
		})
	}
}

// BenchmarkUploadsAtOnce has three files of 99 MB imported at once, while someone keeps opening the home page.
func BenchmarkUploadsAtOnce(b *testing.B) {
	const files, rowsApart = 3, 600_000
	var paths []string
	for file := range files {
		later := invented{entryRows.header, func(i int) string { return entryRows.row(file*rowsApart + i) }}
		paths = append(paths, writtenFile(b, later.bytes(99e6)))
	}
	f := newFirm(b)
	var slowest time.Duration
	for b.Loop() {
		var imports errgroup.Group
		for _, path := range paths {
			imports.Go(func() error { return f.importOnPage(path) })
		}
		ended := make(chan error, 1)
		go func() { ended <- imports.Wait() }()
		for ; len(ended) == 0; time.Sleep(100 * time.Millisecond) {
			began := time.Now()
			_, err := f.send(http.MethodGet, "/", "")
			noError(b, err)
			slowest = max(slowest, time.Since(began))
		}
		noError(b, <-ended)
	}
	f.stopWithinMemory(b)
	b.ReportMetric(slowest.Seconds()*1000, "slowest-page-ms")
}
