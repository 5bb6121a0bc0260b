//go:build linux || darwin

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"precedent/internal/app"
	"precedent/internal/history"
	"precedent/internal/sample"
	"precedent/internal/stats"
	"precedent/web"
)

// stage is a real server with a history of one size, and a signed-in admin.
type stage struct {
	*firm
	size     int
	seed     uint64
	recent   []history.Project // the newest evidence in the history
	unseen   []history.Project // of the same agency, but not in the history; offers are made from them
	routes   []web.Route
	exported string // the history as a file
}

// BenchmarkServer times the program as its users meet it. BENCH_SEED chooses another history.
func BenchmarkServer(b *testing.B) {
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("BENCH_SEED"), "1"), 10, 64)
	noError(b, err)
	for _, size := range []int{100, 13_000, 130_000} {
		b.Run(fmt.Sprintf("projects=%d", size), func(b *testing.B) {
			s := newStage(b, size, seed)
			b.Run("restart", func(sub *testing.B) { s.timeRestart(sub, b) })
			b.Run("commands", s.timeCommands) // before the pages, so that the accuracy page has a replay to show
			b.Run("pages", s.timePages)
			for _, jobs := range []int{3, 10, 200} {
				b.Run(fmt.Sprintf("jobs=%d", jobs), func(b *testing.B) { s.timeOffer(b, jobs) })
			}
			b.Run("memory", func(b *testing.B) {
				s.timeRecommend(b, 10)
				b.ReportMetric(s.residentMB(b), "resident-MB")
			})
			b.Run("slider-against-bleve", s.timeSliderAgainstBleve)
			if size > 100 {
				b.Run("team", s.timeTeam)
			}
		})
	}
}

const unseenProjects = 1000

func (s *stage) generate() (past, unseen []history.Project) {
	all := sample.Generate(s.size+unseenProjects, s.seed, history.DateOf(time.Now()))
	// Every so many is kept back, so that both parts span all years.
	for i, project := range all {
		if i*unseenProjects/len(all) != (i+1)*unseenProjects/len(all) {
			unseen = append(unseen, project)
		} else {
			past = append(past, project)
		}
	}
	slices.Reverse(unseen)
	return past, unseen
}

func newStage(b *testing.B, size int, seed uint64) *stage {
	s := &stage{firm: newFirm(b), size: size, seed: seed}
	s.stop(b)
	past, unseen := s.generate()
	s.unseen = unseen
	a, err := app.Open(b.Context(), app.Config{Dir: s.dir, Demo: true})
	noError(b, err)
	noError(b, a.Sources.Seed(b.Context(), "sample", past))
	records, err := a.Snapshots.Records(b.Context())
	noError(b, err)
	s.recent = slices.Clone(records.Evidence[len(records.Evidence)-50:])
	// As the demo, it offers the invented letterhead and rates, without which no offer can be sent.
	letterhead, err := a.Sales.Firm(b.Context())
	noError(b, err)
	noError(b, a.Sales.SaveFirm(b.Context(), letterhead))
	rates, err := a.Sales.Rates(b.Context())
	noError(b, err)
	noError(b, a.Sales.SaveRates(b.Context(), rates))
	var logo bytes.Buffer
	noError(b, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 600, 200))))
	noError(b, a.Sales.SaveLogo(b.Context(), logo.Bytes()))
	noError(b, a.Backups.Now(b.Context()))
	s.routes = web.New(a, web.Options{}).Routes()
	noError(b, a.Close())
	exported, _, err := run(b, "export", "--data", s.dir)
	noError(b, err)
	s.exported = benchFile(b, "history.csv", exported)
	debug.FreeOSMemory()
	s.start(b)
	s.settle(b)
	return s
}

// settle waits for what a server does after its start: learning, indexing, and checking or backing up its database.
func (s *stage) settle(b *testing.B) {
	for deadline := time.Now().Add(10 * time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		log := s.log.String()
		if !strings.Contains(log, `msg="backed up"`) && !strings.Contains(log, `msg="database checked"`) {
			continue
		}
		if found, err := s.send(http.MethodGet, "/history?q=design", ""); err == nil && strings.Contains(found.body, "<mark>") {
			return
		}
	}
	b.Fatalf("the server never settled: %.2000s", &s.log)
}

// measure times each call of step, and at least so many of them, however short -benchtime is.
// A step so slow that they would take over five seconds gets fewer, and no 95th percentile.
func measure(b *testing.B, least int, step func(i int)) (median float64) {
	var times []float64
	once := func() {
		began := time.Now()
		step(len(times))
		times = append(times, time.Since(began).Seconds()*1000)
	}
	for b.Loop() {
		once()
	}
	for began := time.Now(); len(times) < least && time.Since(began) < 5*time.Second; {
		once()
	}
	if len(times) > 1 {
		b.ReportMetric(times[0], "first-ms") // shows work that is done once and then kept
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op") // hides the mean
	b.ReportMetric(stats.Quantile(times, 0.5), "p50-ms")
	if len(times) >= leastRequests {
		b.ReportMetric(stats.Quantile(times, 0.95), "p95-ms")
	}
	return stats.Quantile(times, 0.5)
}

// leastRequests is enough for a 95th percentile.
const leastRequests = 20

// timeRestart times from the process's start to its first recommendation. The last server lives on with owner.
func (s *stage) timeRestart(b, owner *testing.B) {
	var took []float64
	for b.Loop() {
		for range 3 {
			s.stop(b)
			began := time.Now()
			s.start(owner)
			s.must(b, http.MethodPost, "/api/recommend", s.askedOffer(b, 0, 10), false)
			took = append(took, time.Since(began).Seconds()*1000)
		}
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(stats.Quantile(took, 0.5), "p50-ms")
	s.settle(b)
}

func (s *stage) residentMB(b *testing.B) float64 {
	out, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(s.Process.Pid)).Output()
	noError(b, err)
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	noError(b, err)
	return kibibytes * 1024 / 1e6
}

func (s *stage) must(b *testing.B, method, path, body string, fragment bool) answer {
	b.Helper()
	got, err := s.exchange(method, path, body, http.Header{"Hx-Request": {strconv.FormatBool(fragment)}})
	noError(b, err)
	return got
}

func (s *stage) mustPost(b *testing.B, path string, form url.Values) answer {
	b.Helper()
	return s.must(b, http.MethodPost, path, form.Encode(), false)
}
