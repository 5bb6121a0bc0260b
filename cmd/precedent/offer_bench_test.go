//go:build linux || darwin

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/search"
	"precedent/internal/search/searchtest"
	"precedent/internal/sheet"
	"precedent/internal/words"
	"precedent/web/patch"
)

// planned returns the nth project that the history lacks, with jobs of later ones until it has so many.
func (s *stage) planned(n, jobs int) history.Project {
	project := s.unseen[n%len(s.unseen)]
	project.Jobs = nil
	for ; len(project.Jobs) < jobs; n++ {
		for _, job := range s.unseen[n%len(s.unseen)].Jobs {
			if job.Estimated.Positive() && len(project.Jobs) < jobs {
				project.Jobs = append(project.Jobs, job)
			}
		}
	}
	return project
}

func (s *stage) askedOffer(b *testing.B, n, jobs int) string {
	project := s.planned(n, jobs)
	var lines []map[string]any
	for _, job := range project.Jobs {
		lines = append(lines, map[string]any{"job": job.Title, "job_type": job.Type, "estimated_hours": job.Estimated})
	}
	body, err := json.Marshal(map[string]any{"title": project.Title, "customer": project.Customer, "jobs": lines})
	noError(b, err)
	return string(body)
}

func historyFile(b *testing.B, projects []history.Project) string {
	var file strings.Builder
	header, rows := importer.Export(projects)
	noError(b, sheet.WriteCSV(&file, header, rows))
	return file.String()
}

// newOffer drafts an offer and returns its address. Every third job is left to history, without own hours.
func (s *stage) newOffer(b *testing.B, n, jobs int) string {
	project := s.planned(n, jobs)
	path := s.mustPost(b, "/offers", url.Values{
		"title": {project.Title}, "customer": {project.Customer}, "lead": {project.Lead},
	}).path
	var pasted strings.Builder
	for i, job := range project.Jobs {
		fmt.Fprintf(&pasted, "%s\t%s\t%s\n", job.Title, job.Type, words.If(i%3 == 2, "", words.Typed(job.Estimated)))
	}
	s.mustPost(b, path+"/jobs", url.Values{"pasted": {pasted.String()}})
	return path
}

func (s *stage) timeRecommend(b *testing.B, jobs int) {
	measure(b, leastRequests, func(i int) {
		s.must(b, http.MethodPost, "/api/recommend", s.askedOffer(b, i, jobs), false)
	})
}

// withoutProposal finds the planned hours of a job that the firm has not done.
var withoutProposal = regexp.MustCompile(`id="field-(\d+)-planned"[^>]* data-proposed=""`)

// timeOffer times an offer's edits, and every GET route that names an offer.
func (s *stage) timeOffer(b *testing.B, jobs int) {
	b.Run("api.recommend", func(b *testing.B) { s.timeRecommend(b, jobs) })
	edited := &editor{firm: s.firm, path: s.newOffer(b, 0, jobs)}
	b.Run("slider", func(b *testing.B) { measure(b, leastRequests, func(int) { noError(b, edited.slide()) }) })
	b.Run("own-hours", func(b *testing.B) { measure(b, leastRequests, func(int) { noError(b, edited.typeHours()) }) })
	b.Run("move-job", func(b *testing.B) {
		measure(b, leastRequests, func(i int) {
			s.must(b, http.MethodPost, edited.path+"/jobs/1/move", "places="+strconv.Itoa(1-i%2*2), true)
		})
	})
	b.Run("open-evidence", func(b *testing.B) {
		measure(b, leastRequests, func(int) { s.must(b, http.MethodGet, edited.path+"?open=1:5", "", true) })
	})

	// A draft that has been sent twice has every page but that of actual hours.
	draft, won := s.newOffer(b, 1, jobs), s.newOffer(b, 1, jobs)
	for path, steps := range map[string]string{draft: "send revise send revise", won: "send won"} {
		accepted := s.mustPost(b, path+"/accept-all", nil)
		for _, lacking := range withoutProposal.FindAllStringSubmatch(accepted.body, -1) {
			s.mustPost(b, path+"/field", url.Values{"job": {lacking[1]}, "field": {"planned"}, "value": {"8"}})
		}
		for step := range strings.FieldsSeq(steps) {
			s.mustPost(b, path+"/send", url.Values{"step": {step}})
		}
	}
	b.Run("answer", func(b *testing.B) {
		s.mustPost(b, draft+"/send", url.Values{"step": {"send"}})
		defer s.mustPost(b, draft+"/send", url.Values{"step": {"revise"}})
		link := addressIn(b, s.mustPost(b, draft+"/send/links", nil), "/answer")
		measure(b, leastRequests, func(int) { s.must(b, http.MethodGet, link, "", false) })
	})
	for _, route := range s.routes {
		if route.Method == http.MethodGet && strings.Contains(route.Path, ":offer") {
			offer := words.If(strings.Contains(route.Path, "/actuals"), won, draft)
			path := strings.NewReplacer("/offers/:offer", offer, ":job/precedents", "1/precedents?q=design", ":number",
				"1", ":format", "pdf").Replace(route.Path)
			b.Run(benchName(route.Path), func(b *testing.B) {
				measure(b, leastRequests, func(int) { s.must(b, http.MethodGet, path, "", false) })
			})
		}
	}
}

// editor changes one offer as its page does, sending with each value the one that it replaces.
type editor struct {
	*firm
	path        string
	size, hours string
	drawing     string // the key of what the page shows
	edits       int
}

var (
	savedSize  = regexp.MustCompile(`id="field-0-slider"[^>]* data-saved="([^"]*)"`)
	drawingKey = regexp.MustCompile(`data-drawing="(\w+)"`)
)

// set notes the size after every edit, because a job's own hours can move it too.
func (e *editor) set(form url.Values) error {
	e.edits++
	header := http.Header{"Hx-Request": {"true"}, "Shown-Drawing": {e.drawing}}
	got, err := e.exchange(http.MethodPost, e.path+"/field", form.Encode(), header)
	if err != nil || !strings.HasPrefix(got.body, "[") {
		e.read(got.body)
		return err
	}
	var edits []patch.Edit
	err = json.Unmarshal([]byte(got.body), &edits)
	id := ""
	for _, edit := range edits {
		switch id = cmp.Or(edit.ID, id); {
		case edit.Name == "data-drawing":
			e.drawing = *edit.Value
		case edit.Name == "data-saved" && id == "field-0-slider":
			e.size = *edit.Value
		default:
			e.read(edit.HTML)
		}
	}
	return err
}

func (e *editor) read(html string) {
	if saved := savedSize.FindStringSubmatch(html); saved != nil {
		e.size = saved[1]
	}
	if key := drawingKey.FindStringSubmatch(html); key != nil {
		e.drawing = key[1]
	}
}

func (e *editor) slide() error {
	was, position := e.size, strconv.FormatFloat(math.Log10(20)+float64(e.edits%50)/30, 'f', 3, 64)
	err := e.set(url.Values{"field": {"slider"}, "value": {position}, "was": {was}})
	if err == nil && e.size == was {
		return fmt.Errorf("the slider did not move from %q", was)
	}
	return err
}

// typeHours changes the third job, which begins without own hours.
func (e *editor) typeHours() error {
	was := e.hours
	e.hours = strconv.Itoa(1 + e.edits%97)
	return e.set(url.Values{"field": {"own"}, "job": {"3"}, "value": {e.hours}, "was": {was}})
}

// timeSliderAgainstBleve sets a slider move beside one Bleve search that scores every project for the same offer.
func (s *stage) timeSliderAgainstBleve(b *testing.B) {
	const jobs = 10
	past, _ := s.generate()
	project := s.planned(0, jobs)
	var titles []string
	for _, job := range project.Jobs {
		titles = append(titles, job.Title)
	}
	searchAll := searchtest.NewBaseline(b, past, search.NewAnalyzer(past, nil)).Search(b, project.Title, titles)
	edited := &editor{firm: s.firm, path: s.newOffer(b, 0, jobs)}
	var bleve float64
	b.Run("bleve", func(b *testing.B) { bleve = measure(b, leastRequests, func(int) { searchAll() }) })
	b.Run("slider", func(b *testing.B) {
		if slider := measure(b, leastRequests, func(int) { noError(b, edited.slide()) }); bleve > 0 {
			b.ReportMetric(slider/bleve, "of-bleve")
		}
	})
}
