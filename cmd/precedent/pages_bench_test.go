//go:build linux || darwin

package main

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"precedent/internal/store"
)

// untimed are the pages that need no history and are seen once, that only wait, or that need a tracker. The
// customer's page is timed with its offer, and its files would use up the visits that one client is allowed.
var untimed = []string{
	"/set-up", "/join", "/sign-in", "/tasks/:task", "/settings/connections/new", "/settings/connections/:connection",
	"/answer", "/answer/pdf", "/answer/logo", "/answer/style",
}

// linkedFrom names, for a page that needs a key in its query, a page that leads to it.
var linkedFrom = map[string]string{"/business/figure": "/business?period=all", "/catalogue/service": "/catalogue"}

// addressIn returns the first address in a page that has a path and a query.
func addressIn(b *testing.B, page answer, path string) string {
	found := regexp.MustCompile(regexp.QuoteMeta(path) + `\?[^"<]+`).FindString(page.body)
	if found == "" {
		b.Fatalf("%s does not lead to %s", page.path, path)
	}
	return html.UnescapeString(found)
}

func benchName(path string) string {
	if path == "/" {
		return "home"
	}
	return strings.NewReplacer("/", ".", ":", "").Replace(path[1:])
}

// timePages times every GET route but an offer's. One that it cannot fill in fails the benchmark.
func (s *stage) timePages(b *testing.B) {
	backups, err := store.Backups(s.dir)
	noError(b, err)
	for _, route := range s.routes {
		if route.Method != http.MethodGet || slices.Contains(untimed, route.Path) || strings.Contains(route.Path, ":offer") {
			continue
		}
		b.Run(benchName(route.Path), func(b *testing.B) {
			if from, linked := linkedFrom[route.Path]; linked {
				address := addressIn(b, s.must(b, http.MethodGet, from, "", false), route.Path)
				measure(b, leastRequests, func(int) { s.must(b, http.MethodGet, address, "", false) })
				return
			}
			var upload string
			if strings.Contains(route.Path, ":upload") {
				upload = s.upload(b)
			}
			measure(b, leastRequests, func(i int) {
				project := s.recent[i%len(s.recent)]
				path := strings.NewReplacer(
					"/static/:name", "/static/app.js", "/backups/:name", "/backups/"+backups[0].Name(),
					":project", fmt.Sprint(project.ID), ":person", "1",
					":table", "history", "/imports/uploads/:upload", upload,
				).Replace(route.Path)
				query := map[string]url.Values{
					"/customers":        {"name": {project.Customer}},
					"/completions":      {"kind": {"job"}, "typed": {keystroke(project.Jobs[0].Title, i)}},
					"/offers/new/start": {"from": {fmt.Sprint(project.ID)}},
				}[route.Path]
				s.must(b, http.MethodGet, path+"?"+query.Encode(), "", false)
			})
		})
	}
	b.Run("search-keystroke", func(b *testing.B) {
		measure(b, 100, func(i int) {
			project := s.unseen[i%len(s.unseen)]
			s.must(b, http.MethodGet, "/history?q="+url.QueryEscape(keystroke(project.Title+" "+project.Customer, i)), "", true)
		})
	})
	b.Run("new-offer-keystroke", func(b *testing.B) {
		measure(b, leastRequests, func(i int) {
			project := s.unseen[i%len(s.unseen)]
			form := url.Values{"title": {keystroke(project.Title, i)}, "customer": {project.Customer}}
			s.must(b, http.MethodPost, "/offers/new/starts", form.Encode(), true)
		})
	})
}

// keystroke returns a start of text, of another length for each i.
func keystroke(text string, i int) string {
	letters := []rune(text)
	return string(letters[:1+i%len(letters)])
}

// upload sends a file of new projects to the import page, and returns the address of its preview.
func (s *stage) upload(b *testing.B) string {
	got, err := s.await(s.sendFile("/imports", "files", benchFile(b, "new.csv", historyFile(b, s.unseen))))
	if noError(b, err); !strings.HasPrefix(got.path, "/imports/uploads/") {
		b.Fatalf("the upload ended at %s", got.path)
	}
	return got.path
}
