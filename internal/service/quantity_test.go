package service_test

import (
	"testing"

	"precedent/data/catalogue"
	"precedent/internal/history"
	"precedent/internal/service"
)

func TestQuantitiesAreReadFromTitles(t *testing.T) {
	for _, c := range []struct {
		title      string
		count      float64
		unit, bare string
	}{
		{"Migration (90 pages)", 90, "pages", "Migration"},
		{"Migration (ca. 90 Seiten)", 90, "pages", "Migration"},
		{"Migration, 1.200 Seiten", 1200, "pages", "Migration"},
		{"Import – 1,200 products", 1200, "products", "Import"},
		{"Import (2024 products)", 2024, "products", "Import"},
		{"Import de 12 000 références", 12000, "products", "Import de références"},
		{"90 Seiten migrieren", 90, "pages", "Seiten migrieren"},
		{"5 new landing pages", 5, "pages", "new landing pages"},
		{"5 product pages", 5, "pages", "product pages"},
		{"8 page types", 8, "templates", "page types"},
		{"Installation de 25 postes de travail", 25, "workstations", "Installation de postes de travail"},
		{"12-page brochure", 12, "pages", "brochure"},
		{"Dreh (2,5 Tage)", 2.5, "days", "Dreh"},
		{"Flyer (1 Seite)", 1, "pages", "Flyer"},
		{"3 x Workshop", 3, "", "Workshop"},
		{"3× Workshop", 3, "", "Workshop"},
		{"Workshop x3", 3, "", "Workshop"},
		{"Workshop (3 ×)", 3, "", "Workshop"},
		{"Glazing (40 windows)", 40, "windows", "Glazing"},
		{"Microsoft 365 (25 users)", 25, "people", "Microsoft 365"},
		{"Phase 2: 30 Postfächer", 30, "mailboxes", "Phase 2"},
	} {
		quantity, bare := service.SplitQuantity(c.title)
		if want := (history.Quantity{Count: c.count, Unit: c.unit}); quantity != want || bare != c.bare {
			t.Errorf("%q is %v of %q, want %v of %q", c.title, quantity, bare, want, c.bare)
		}
	}
}

func TestOtherNumbersCountNothing(t *testing.T) {
	for _, title := range []string{
		"Microsoft 365", "Microsoft 365 users", "Microsoft-365-Postfächer", "ISO 27001", "ISO 27001 reports", "Phase 2",
		"Phase 2 templates", "Annual report 2024", "2025 product pages", "Report (2024 edition)", "404 page",
		"404-Seite", "Banner 300 x 250", "Banner 300x250", "24x7 support", "A4 pages", "TYPO3 templates", "3D images",
		"TYPO3 12 templates", "2.1 Templates", "3 drafts for pages", "Ticket #12 pages", "Workshop (2nd round)",
		"01 Pages", "0 pages", "10-20 pages", "Import (99999999999 products)", "", "(", "7",
	} {
		if quantity, bare := service.SplitQuantity(title); quantity.Known() || bare != title {
			t.Errorf("%q is read as %v of %q", title, quantity, bare)
		}
	}
}

func TestAWrittenQuantityIsReadBack(t *testing.T) {
	units := []string{"", "windows", "m²", "square metres"}
	for _, unit := range catalogue.Units() {
		units = append(units, unit.Key)
	}
	for _, title := range []string{"Migration", "Migration (1 page)", "90 Seiten migrieren", "3 x Workshop", "Phase 2"} {
		for _, unit := range units {
			for _, count := range []float64{1, 2.5, 90, 2024, 120000} {
				for _, language := range service.Languages {
					want := history.Quantity{Count: count, Unit: unit}
					if written := service.WithQuantity(title, want, language); service.ReadQuantity(written) != want {
						t.Fatalf("%v is written as %q, and read as %v", want, written, service.ReadQuantity(written))
					}
				}
			}
		}
	}
	pages := history.Quantity{Count: 120, Unit: "pages"}
	if got := service.WithQuantity("90 Seiten migrieren", pages, "en"); got != "120 Seiten migrieren" {
		t.Errorf("another count gives %q", got)
	}
}

func FuzzSplitQuantity(f *testing.F) {
	for _, title := range []string{"Migration (90 pages)", "3 x Workshop", "x3", "12-page brochure", "(3×"} {
		f.Add(title)
	}
	f.Fuzz(func(t *testing.T, title string) {
		if quantity, bare := service.SplitQuantity(title); quantity.Count > history.MaxCount || bare == "" && title != "" {
			t.Errorf("%q is %v of %q", title, quantity, bare)
		}
	})
}
