//go:build unix

package web

import (
	"fmt"
	"net/http"
	"slices"
	"syscall"
	"testing"
	"time"

	"precedent/internal/app/business"
	"precedent/internal/app/sales"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sample"
)

// copyOffers stores copies of an offer and its revision, spread evenly over some days up to today. A copy of a closed
// offer is given a project of the history.
func (s *site) copyOffers(of offer.ID, copies, days, projects int) {
	db := s.database()
	var last offer.ID
	must(s.tb, db.QueryRow(`SELECT max(id) FROM offers`).Scan(&last))
	_, err := db.Exec(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?2),
			aged AS (SELECT i, unixepoch() - 86400 * (i * ?3 / ?2) AS at FROM n)
		INSERT INTO offers (version, status, title, customer, lead, jobs, hours, changed, document,
			amount, currency, sent, decided, reference, valid_until, serial)
		SELECT version, status, title || ' ' || i, 'Customer ' || (i % 400), 'Lead ' || (i % 20), jobs, hours, at,
			json_replace(document, '$.outcome.finished', date(at, 'unixepoch'), '$.outcome.project', ?4 - i * ?4 / (?2 + 1)),
			amount + i % 977, currency, iif(sent, at, NULL), iif(decided, at, NULL), reference || i,
			iif(sent, date(at, 'unixepoch', '+30 days'), NULL), (SELECT max(serial) + 1 FROM offers)
		FROM offers, aged WHERE id = ?1`, of, copies, days, projects)
	must(s.tb, err)
	_, err = db.Exec(`INSERT INTO revisions (offer_id, number, document, pdf, xlsx, content)
		SELECT o.id, number, r.document, x'', x'', content FROM offers o, revisions r WHERE o.id > ? AND r.offer_id = ?`,
		last, of)
	must(s.tb, err)
}

// firmOfSize has eight years of projects, and of offers with ten jobs: 45% closed, 40% lost, 5% expired, 3% running,
// 4% open and 3% drafts. It returns a running offer.
func firmOfSize(b *testing.B, projects, offers int) (running drafting) {
	const years = 8 * 365
	s := newSite(b)
	for _, kind := range []struct {
		status        offer.Status
		percent, days int
	}{
		{offer.Closed, 45, years}, {offer.Lost, 40, years}, {offer.Sent, 5, years}, {offer.Won, 3, 180},
		{offer.Sent, 4, 30}, {offer.Draft, 3, 90},
	} {
		d := s.draft("Portal", "Concept\t20\nScreen design\t40\nFront end\t60\nBack end\t80\nMigration\t16\n"+
			"Texts\t12\nTesting\t20\nTraining\t6\nLaunch\t4\nProject management\t30")
		d.set(0, "customer", "Tal")
		if kind.status != offer.Draft {
			must(b, s.app.Sales.Send(s.ctx(), d.id, ""))
		}
		switch kind.status {
		case offer.Lost:
			must(b, s.app.Sales.Lose(s.ctx(), d.id, "", offer.Loss{Reason: offer.Competitor}))
		case offer.Won, offer.Closed:
			must(b, s.app.Sales.Win(s.ctx(), d.id, "", sales.Order{}))
			d.do("/actuals/field", "job", "4", "field", "actual", "value", "400")
			running = d
		}
		if kind.status == offer.Closed {
			d.do("/actuals/close")
		}
		s.copyOffers(d.id, offers*kind.percent/100-1, kind.days, projects)
	}
	s.seedHistory(sample.Generate(projects, 7, history.DateOf(time.Now())))
	return running
}

// BenchmarkBusinessPages draws the home page and the owner's. It also times what a server prepares for them in
// the background.
func BenchmarkBusinessPages(b *testing.B) {
	for _, size := range []struct{ projects, offers int }{{13_000, 5_000}, {130_000, 50_000}} {
		b.Run(fmt.Sprintf("projects=%d", size.projects), func(b *testing.B) {
			d := firmOfSize(b, size.projects, size.offers)
			s := d.site
			s.settle()
			// This shares the work of Business.Watch, or finds it done.
			must(b, s.app.Business.Prepare(s.ctx()))
			for _, page := range []struct{ name, path, shows string }{
				{"home", "/", "#chase"},
				{"find", "/?q=customer+17", ".offer-list"},
				{"business", "/business", "#margins svg"},
				{"all-time", "/business?period=all", "#by-service"},
				{"won", "/business/figure?of=won&period=all", "[rel=next]"},
				{"unpaid", "/business/figure?of=unpaid&period=all", "[rel=next]"},
			} {
				used := cpuTime(b)
				got := s.get(page.path)
				first := cpuTime(b) - used
				if got.Status != http.StatusOK || got.Find(page.shows).Length() == 0 {
					b.Fatalf("%s lacks %s", page.path, page.shows)
				}
				b.Run(page.name, func(b *testing.B) {
					timeVisits(b, func() {}, func() { s.get(page.path) })
					b.ReportMetric(first.Seconds()*1000, "first-cpu-ms")
				})
			}
			b.Run("work-out-afresh", func(b *testing.B) {
				a, used := s.app, cpuTime(b)
				for b.Loop() {
					fresh := business.New(a.Snapshots, a.Offers, a.Sales, a.Running, time.Now)
					_, err := fresh.Overview(s.ctx(), business.TwelveMonths)
					must(b, err)
				}
				b.ReportMetric((cpuTime(b)-used).Seconds()*1000/float64(b.N), "cpu-ms")
			})
			b.Run("prepare-afresh", func(b *testing.B) {
				a, used := s.app, cpuTime(b)
				for b.Loop() {
					must(b, business.New(a.Snapshots, a.Offers, a.Sales, a.Running, time.Now).Prepare(s.ctx()))
				}
				b.ReportMetric((cpuTime(b)-used).Seconds()*1000/float64(b.N), "cpu-ms")
			})
			was, value := "", "on"
			change := func() {
				d.do("/actuals/field", "job", "1", "field", "done", "was", was, "value", value)
				was, value = value, was
			}
			b.Run("home-after-a-change", func(b *testing.B) { timeVisits(b, change, func() { s.get("/") }) })
			b.Run("business-after-a-change", func(b *testing.B) { timeVisits(b, change, func() { s.get("/business") }) })
		})
	}
}

// settle waits until the search index is built, so that nothing else is at work.
func (s *site) settle() {
	must(s.tb, s.app.Snapshots.RefreshIndex(s.ctx()))
}

// timeVisits reports the median time of 21 visits, and the mean CPU time of the process during them.
func timeVisits(b *testing.B, before, visit func()) {
	var took []float64
	var cpu time.Duration
	for b.Loop() {
		for range 21 {
			before()
			began, used := time.Now(), cpuTime(b)
			visit()
			took, cpu = append(took, time.Since(began).Seconds()*1000), cpu+cpuTime(b)-used
		}
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2], "median-ms")
	b.ReportMetric(cpu.Seconds()*1000/float64(len(took)), "cpu-ms")
}

func cpuTime(tb testing.TB) time.Duration {
	var usage syscall.Rusage
	must(tb, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
