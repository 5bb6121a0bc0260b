// Package searchtest holds the plain Bleve search that benchmarks measure ranking against.
package searchtest

import (
	"slices"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/keyword"
	"github.com/blevesearch/bleve/v2/search/query"
	index "github.com/blevesearch/bleve_index_api"

	"precedent/internal/history"
	"precedent/internal/service"
)

const batchSize = 5000

// Baseline is a Bleve index of the terms of projects' titles and jobs, and of nothing else.
type Baseline struct {
	index    bleve.Index
	analyzer service.Analyzer
	projects int
}

type document struct{ Title, Jobs []string }

// NewBaseline indexes projects for the length of a benchmark.
func NewBaseline(tb testing.TB, projects []history.Project, analyzer service.Analyzer) *Baseline {
	tb.Helper()
	terms := bleve.NewKeywordFieldMapping()
	terms.Store, terms.IncludeTermVectors, terms.IncludeInAll, terms.DocValues = false, false, false, false
	mapping := bleve.NewIndexMapping()
	mapping.ScoringModel, mapping.DefaultAnalyzer = index.BM25Scoring, keyword.Name
	mapping.DefaultMapping.AddFieldMappingsAt("Title", terms)
	mapping.DefaultMapping.AddFieldMappingsAt("Jobs", terms)
	opened, err := bleve.New(tb.TempDir(), mapping)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = opened.Close() })
	b := &Baseline{opened, analyzer, len(projects)}
	for chunk := range slices.Chunk(projects, batchSize) {
		batch := opened.NewBatch()
		for _, project := range chunk {
			var jobs []string
			for _, job := range project.Jobs {
				jobs = append(jobs, job.Title)
			}
			if err := batch.Index(project.Key, b.document(project.Title, jobs)); err != nil {
				tb.Fatal(err)
			}
		}
		if err := opened.Batch(batch); err != nil {
			tb.Fatal(err)
		}
	}
	return b
}

func (b *Baseline) document(title string, jobs []string) document {
	d := document{Title: b.analyzer.Terms(title)}
	for _, job := range jobs {
		d.Jobs = append(d.Jobs, b.analyzer.Terms(job)...)
	}
	return d
}

// Search returns a function that has Bleve score every project that shares a term with an offer.
func (b *Baseline) Search(tb testing.TB, title string, jobs []string) func() {
	asked, either := b.document(title, jobs), query.NewDisjunctionQuery(nil)
	for field, terms := range map[string][]string{"Title": asked.Title, "Jobs": asked.Jobs} {
		for _, term := range slices.Compact(slices.Sorted(slices.Values(terms))) {
			either.AddQuery(&query.TermQuery{Term: term, FieldVal: field})
		}
	}
	return func() {
		result, err := b.index.Search(bleve.NewSearchRequestOptions(either, b.projects, 0, false))
		if err != nil || len(result.Hits) == 0 {
			tb.Fatalf("Bleve found nothing: %v", err)
		}
	}
}
