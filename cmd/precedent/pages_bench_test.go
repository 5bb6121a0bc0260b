//go:build linux || darwin

package main

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"precedent/internal/store"
)

// untimed are the pages that need no history and are seen once, or that only wait.
var untimed = []string{"/set-up", "/join", "/sign-in", "/tasks/:task"}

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
			measure(b, leastRequests, func(i int) {
				project := s.recent[i%len(s.recent)]
				path := strings.NewReplacer(
					"/static/:name", "/static/app.js", "/backups/:name", "/backups/"+backups[0].Name(),
					":project", fmt.Sprint(project.ID), ":person", "1", ":kind/:field", "jobs/typed",
				).Replace(route.Path)
				query := map[string]url.Values{
					"/customers":                  {"name": {project.Customer}},
					"/completions":                {"kind": {"job"}, "typed": {keystroke(project.Jobs[0].Title, i)}},
					"/history/names/:kind/:field": {"typed": {keystroke(project.Jobs[0].Title, i)}},
					"/offers/new/start":           {"from": {fmt.Sprint(project.ID)}},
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

// timeCommands runs each command that depends on the history as a process of its own.
func (s *stage) timeCommands(b *testing.B) {
	backup, offers := b.TempDir()+"/copy.db", s.offersFile(b)
	_, _, err := run(b, "backup", backup, "--data", s.dir)
	noError(b, err)
	for _, command := range []struct {
		name  string
		fresh bool // runs on an empty data folder
		args  []string
	}{
		{"import", true, []string{"import", s.exported}},
		{"export", false, []string{"export"}},
		{"recommend", false, []string{"recommend", "--json", offers}},
		{"recommend-from-file", true, []string{"recommend", "--json", "--history", s.exported, offers}},
		{"backtest", false, []string{"backtest"}},
		{"backup", false, []string{"backup", "--replace", backup}},
		{"restore", true, []string{"restore", backup}},
		{"user-list", false, []string{"user", "list"}},
	} {
		b.Run(command.name, func(b *testing.B) {
			measure(b, 1, func(int) {
				dir := s.dir
				if command.fresh {
					dir = b.TempDir()
				}
				launch(b, nil, append(command.args, "--data", dir)...).finish(b)
			})
		})
	}
}
