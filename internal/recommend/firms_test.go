package recommend_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/recommend"
	"precedent/internal/sample"
)

// firm is an invented history with later projects as offers, in which every job has own hours.
type firm struct {
	name   string
	past   []history.Project
	model  *recommend.Model
	offers []*recommend.Draft
}

var firms struct {
	sync.Once
	all []*firm
}

// eachFirm checks a property on an established firm, on one that has only a time tracker, and on a young one.
func eachFirm(t *testing.T, check func(t *testing.T, f *firm)) {
	t.Helper()
	firms.Do(func() {
		const offers = 40
		for seed, f := range []*firm{{name: "established"}, {name: "tracker only"}, {name: "young"}} {
			projects := curation.Filter(sample.Generate(400, uint64(seed), today), curation.Rules{}).Evidence
			past := projects[:len(projects)-offers]
			f.past = [][]history.Project{past, withoutEstimates(past), past[len(past)-15:]}[seed]
			f.model = fit(t, f.past)
			for _, project := range projects[len(past):] {
				if offer := offerFor(&project); len(offer.Jobs) >= 3 {
					f.offers = append(f.offers, offer)
				}
			}
			firms.all = append(firms.all, f)
		}
	})
	for _, f := range firms.all {
		t.Run(f.name, func(t *testing.T) { check(t, f) })
	}
}

func offerFor(p *history.Project) *recommend.Draft {
	draft := &recommend.Draft{
		Title: p.Title, Customer: p.Customer, Contact: p.Contact, Lead: p.Lead, Date: p.Date, Attributes: p.Attributes,
	}
	for _, job := range p.Jobs {
		if job.Estimated.Positive() {
			draft.Jobs = append(draft.Jobs, recommend.DraftJob{Title: job.Title, Type: job.Type, Own: job.Estimated})
		}
	}
	return draft
}

// adding returns a copy of a draft with further jobs.
func adding(draft *recommend.Draft, jobs ...recommend.DraftJob) *recommend.Draft {
	longer := *draft
	longer.Jobs = slices.Concat(draft.Jobs, jobs)
	return &longer
}

// keepingOwn returns a copy of a draft in which only so many of the first jobs have their own hours.
func keepingOwn(draft *recommend.Draft, jobs int) *recommend.Draft {
	draft = adding(draft)
	for i := jobs; i < len(draft.Jobs); i++ {
		draft.Jobs[i].Own = history.Hours{}
	}
	return draft
}

// atSize returns a copy of a draft whose size the lead has set.
func atSize(draft *recommend.Draft, hours float64) *recommend.Draft {
	draft = adding(draft)
	draft.Size = history.HoursOf(hours)
	return draft
}

// otherTrades are jobs that no agency has done.
var otherTrades = []string{
	"Reroof the barn", "Dental crown for a molar", "Milk the goats", "Replace the clutch on a tractor",
	"Funeral wreath of white lilies", "Deep-sea diving", "Sweep both chimneys",
}

// tally counts how often a property that need not always hold is broken.
type tally struct {
	cases  int
	broken []string
}

func (c *tally) check(holds bool, format string, args ...any) {
	c.cases++
	if !holds {
		c.broken = append(c.broken, fmt.Sprintf(format, args...))
	}
}

// allow fails if more than a share of the cases are broken, or if there are too few cases to tell.
func (c *tally) allow(t *testing.T, share float64) {
	t.Helper()
	if c.cases < 20 || float64(len(c.broken)) > share*float64(c.cases) {
		first := c.broken[:min(len(c.broken), 5)]
		t.Errorf("broken in %d of %d cases:\n%s", len(c.broken), c.cases, strings.Join(first, "\n"))
	}
}
