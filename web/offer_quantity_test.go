package web

import (
	"net/http"
	"testing"

	"precedent/internal/history"
)

func TestATitleAndItsQuantityNeverDisagree(t *testing.T) {
	d := historySite(t, relaunches()).draft("Website", "Content migration (90 pages)")
	for _, step := range []struct {
		field, typed, title string
		count               float64
		unit                string
	}{
		{"quantity", "1.200", "Content migration (1200 pages)", 1200, "pages"},
		{"quantity", "40 Produkte", "Content migration (40 products)", 40, "products"},
		{"title", "Content migration", "Content migration", 0, "pages"},
		{"quantity", "60", "Content migration", 60, "pages"},
		{"title", "Inhaltsübernahme", "Inhaltsübernahme", 60, "pages"},
		{"title", "3 x Zither", "3 x Zither", 3, ""},
		{"quantity", "", "Zither", 0, ""},
	} {
		d.set(1, step.field, step.typed)
		want := history.Quantity{Count: step.count, Unit: step.unit}
		if job := d.stored().Jobs[0]; job.Title != step.title || job.Quantity != want {
			t.Errorf("the %s %q gives %q with %v", step.field, step.typed, job.Title, job.Quantity)
		}
	}
	d.press(d.page(), "#undo")
	if job := d.stored().Jobs[0]; job.Title != "3 x Zither" || job.Quantity.Count != 3 {
		t.Errorf("undo gives %q with %v", job.Title, job.Quantity)
	}
	for _, typed := range []string{"many", "0", "-3", "1e9", "99999999", "3 4", "3 (pages)"} {
		got := d.try("/field", "job", "1", "field", "quantity", "value", typed, "was", "3 ×")
		if got.Status != http.StatusUnprocessableEntity {
			t.Errorf("the quantity %q gets %d", typed, got.Status)
		}
	}
}

func TestPrecedentsShowTheirQuantities(t *testing.T) {
	s := historySite(t, relaunches())
	d := s.draft("Website", "Content migration (90 pages)", "Zither")
	// These migrations took an hour for three pages. Their Σ (ln count − mean)² of 3.25 stands against the prior's 4,
	// so the elasticity is (3.25 + 4·0.7) / 7.25 = 0.835, and 20 h · 1.5^0.835 = 28.1 h.
	s.get(d.url("?open=1:1")).shows(t, ".precedents", "Took 20 h for 60 pages; for your 90 that is 28.1 h.")
	d.set(0, "size", "60")
	before := s.get(d.url("")).Text("#job-2 .job-figure")
	if after := d.set(1, "quantity", "900").Text("#job-2 .job-figure"); after != before {
		t.Errorf("in an offer of a set size, a quantity moves another job from %s to %s", before, after)
	}
}

func TestAClosedOfferKeepsItsQuantities(t *testing.T) {
	for name, linked := range map[string]bool{"linked": true, "found by its name": false} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.imports(entries(0, "Seehotel,Website,Migration,12"))
			d := s.draft("Website", "Migration\t10")
			d.set(1, "quantity", "90 pages")
			d.winFor("Seehotel")
			if linked {
				d.take("Website")
			} else {
				d.do("/actuals/field", "job", "1", "field", "actual", "value", "12")
			}
			d.do("/actuals/close")
			s.wantsHistory("closed", "offer: Migration (90 pages) 10/12")
		})
	}
}
