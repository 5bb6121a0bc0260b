package sources

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"precedent/internal/fault"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
)

func TestAnImportOfTooManyJobsIsRefused(t *testing.T) {
	for text, weight := range map[string]int{
		workbook + "Shop,Acme,2024-01-08,Design,8,9\nShop,Acme,2024-01-08,Code,4,5\n":                       2,
		timesheet + "2024-01-08,Shop,Design,1\n2024-01-09,Shop,Design,2\n2024-01-10,Shop,Code,4\n":          2,
		jira + "Design,S-1,Task,,,2024-01-08,2024-01-20,3600,7200\nCode,S-2,Task,,,2024-01-08,,3600,1800\n": 4,
	} {
		f := newFirm(t)
		reading, err := (&importer.Reader{}).Read(t.Context(), file(text))
		if err != nil {
			t.Fatal(err)
		}
		for _, most := range []int{weight, weight - 1} {
			request := reconcile.Request{Batches: []importer.Batch{reading.Batch}, MostJobs: most}
			err := f.ledger.Preview(t.Context(), func(stored reconcile.History) error {
				_, err := reconcile.Import(t.Context(), stored, request)
				return err
			})
			if most == weight && err != nil || most < weight && fault.KindOf(err) != fault.TooLarge {
				t.Errorf("%s with at most %d: got %v", text, most, err)
			}
		}
	}
}

// impatient is a context that is cancelled once it has been asked so many times.
type impatient struct {
	context.Context
	cancel func()
	asks   int32
}

func (c *impatient) Err() error {
	if atomic.AddInt32(&c.asks, -1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestPlanningThatIsCancelledAtAnyPointGivesNoChange(t *testing.T) {
	for old, added := range map[string]string{
		workbook + "Shop,Acme,2024-01-08,Design,8,9\nShop,Acme,2024-01-08,Code,4,5\n": "Blog,Acme,2024-02-08,Text,1,2\n",
		timesheet + "2024-01-08,Shop,Design,1\n2024-01-09,Shop,Code,2\n":              "2024-01-10,Blog,Text,4\n",
		jira + "Design,S-1,Task,,,2024-01-08,2024-01-20,3600,7200\n":                  "Code,S-2,Task,,,2024-01-08,,60,60\n",
	} {
		f := newFirm(t)
		f.imports(old)
		reading, err := (&importer.Reader{}).Read(t.Context(), file(old+added))
		if err != nil {
			t.Fatal(err)
		}
		for asks, done := 0, false; !done; asks++ {
			err := f.ledger.Preview(t.Context(), func(stored reconcile.History) error {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				imported, err := reconcile.Import(&impatient{Context: ctx, cancel: cancel, asks: int32(asks)}, stored,
					f.request(ctx, []importer.Batch{reading.Batch}, nil))
				if done = ctx.Err() == nil; err == nil && imported.Added.Rows != 1 {
					t.Errorf("%s cancelled at %d adds %d rows", added, asks, imported.Added.Rows)
				}
				return err
			})
			if err != nil && (done || !errors.Is(err, context.Canceled)) {
				t.Fatalf("%s cancelled at %d: got %v", added, asks, err)
			}
		}
	}
}
