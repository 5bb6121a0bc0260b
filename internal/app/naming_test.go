package app

import (
	"testing"

	"github.com/shopspring/decimal"

	"precedent/internal/app/offers"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

func TestAnOfferFollowsTheCatalogueAndMergedCustomersBeforeTheModelDoes(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx := t.Context()
	a, err := Open(ctx, Config{Dir: t.TempDir(), Demo: true})
	must(err)
	t.Cleanup(func() { must(a.Close()) })
	learned, err := a.Snapshots.Current(ctx)
	must(err)

	// Unlike the pages, this starts no learning, so things stay as they are just after a save there.
	change := func(edit func(*curation.Rules) error) {
		must(a.store.ChangeRules(ctx, history.Event{Action: history.ServiceAdded}, edit))
		_, err := a.Snapshots.FreshRecords(ctx)
		must(err)
	}
	change(func(rules *curation.Rules) error {
		key := rules.Services.NewKey("Glazing")
		rules.Services.Edit(key, func(s *curation.Service) {
			s.Type, s.Unit, s.Period = new("Craft"), new("windows"), new(offer.Yearly)
			s.Texts = map[string]string{"en": "We glaze."}
		})
		return rules.Services.Assign(key, "Glazing")
	})

	o := &offer.Offer{Title: "House", Customer: "Tal AG"}
	must(a.Offers.Create(ctx, o, "Started"))
	o, err = a.Offers.AddLines(ctx, o.ID, []offers.NewLine{{Title: "Glazing", Hours: "4", Typed: true}})
	must(err)
	if job := o.Jobs[0]; job.Type != "Craft" || job.Quantity.Unit != "windows" || job.Period != offer.Yearly {
		t.Errorf("the new job is %+v", job)
	}
	sending, err := a.Sales.Sending(ctx, o)
	must(err)
	if text := sending.Next.Quote.Lines[0].Text; text != "We glaze." {
		t.Errorf("the customer would read %q", text)
	}

	rates, err := a.Sales.Rates(ctx)
	must(err)
	rates.Customers = []price.CustomerRate{{Customer: "Tal", Price: decimal.NewFromInt(99)}}
	must(a.Sales.SaveRates(ctx, rates))
	change(func(rules *curation.Rules) error {
		rules.Services = nil // as the model knows them
		return rules.Customers.Add(curation.Merge{Spelling: "Tal AG", Name: "Tal"})
	})
	sending, err = a.Sales.Sending(ctx, o)
	must(err)
	if amount := sending.Next.Quote.Lines[0].Amount; amount.String() != "396" {
		t.Errorf("4 h at the merged customer's 99 cost %s", amount)
	}
	if current, _ := a.Snapshots.Current(ctx); current != learned {
		t.Error("the model has caught up, so nothing was tested")
	}
}
