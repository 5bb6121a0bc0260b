package web

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"precedent/internal/auth"
)

// weather is what a line does to the requests that pass it.
type weather int32

const (
	slow         weather = iota // everything arrives, after the latency
	offline                     // nothing arrives
	losesReplies                // changes arrive, and their replies do not
	hangs                       // changes arrive, and the browser is left waiting for their replies
)

const latency = 120 * time.Millisecond

// line is a bad connection between one browser and the site.
type line struct {
	weather atomic.Int32
	arrived atomic.Int32 // the changes that the site has answered
}

func (l *line) turn(to weather) { l.weather.Store(int32(to)) }

// onBadLine makes the browser reach the site through a line of its own.
// Cookies hold for any port, so it stays signed in.
func (b *browser) onBadLine() *line {
	target, err := url.Parse(b.site.http.URL)
	must(b.site.tb, err)
	l, proxy, over := &line{}, httputil.NewSingleHostReverseProxy(target), make(chan struct{})
	proxy.ErrorLog = log.New(io.Discard, "", 0) // the browser cancels requests that are overtaken
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		now := weather(l.weather.Load())
		switch change := r.Header.Get(keyHeader) != ""; {
		case now == offline:
			panic(http.ErrAbortHandler)
		case now == slow || !change:
			time.Sleep(latency)
			proxy.ServeHTTP(w, r)
			return
		}
		proxy.ServeHTTP(httptest.NewRecorder(), r)
		l.arrived.Add(1)
		if now == hangs {
			select {
			case <-r.Context().Done():
			case <-over:
			}
		}
		panic(http.ErrAbortHandler)
	}))
	b.site.tb.Cleanup(sync.OnceFunc(func() {
		close(over)
		server.CloseClientConnections()
		server.Close()
	}))
	b.origin = server.URL
	return l
}

// awaitArrival waits until a change has reached the site over a line that keeps replies back.
func (l *line) awaitArrival(b *browser) {
	b.site.tb.Helper()
	for deadline := time.Now().Add(stepLimit); l.arrived.Load() == 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.site.tb.Fatal("no change arrived")
		}
	}
	l.arrived.Store(0)
}

// team is a firm with a history, whose admin Ada has a browser on a bad line, and whose second admin Ben has none.
type team struct {
	*site
	ada  *browser
	line *line
	ben  *visitor
}

func newTeam(s *site) team {
	s.tb.Helper()
	ada := s.newBrowser()
	ada.setUp("Ada Admin")
	return team{s, ada, ada.onBadLine(), s.member("Ben Admin", auth.Admin)}
}

// draft has Ben start an offer, and opens it in Ada's browser. Each job is a title, or a title, a tab and own hours.
func (t team) draft(jobs ...string) drafting {
	t.tb.Helper()
	path := t.ben.post("/offers", url.Values{"title": {"Website"}}).Path
	for _, job := range jobs {
		t.ben.post(path+"/jobs", url.Values{"pasted": {job}})
	}
	t.ada.open(path)
	return drafting{t.site, 1}
}

// benSets has Ben save a field of the offer from a page that is up to date.
func (t team) benSets(job, field, value string) {
	t.tb.Helper()
	was := t.ben.get("/offers/1?open="+job+":1").Find("#field-"+job+"-"+field).AttrOr("data-saved", "")
	form := url.Values{"job": {job}, "field": {field}, "value": {value}, "was": {was}}
	if got := t.ben.post("/offers/1/field", form); got.Status != http.StatusOK {
		t.tb.Fatalf("Ben could not set %s: %s", field, got.Text("main"))
	}
}

// benSaves has Ben save the form of a page with some fields typed over.
func (t team) benSaves(page, form string, pairs ...string) {
	t.tb.Helper()
	shown := t.ben.get(page)
	if got := t.ben.post(shown.Find(form).AttrOr("action", ""), formOf(shown, form, pairs...)); got.Status != http.StatusOK {
		t.tb.Fatalf("Ben could not save %s: %s", page, got.Text("main"))
	}
}
