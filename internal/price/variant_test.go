package price

import (
	"encoding/json"
	"testing"

	"precedent/internal/history"
	"precedent/internal/offer"
)

func TestRecurringLinesHaveTheirOwnSums(t *testing.T) {
	o := worked()
	once := Calculate(o, 6, acme, swiss)
	o.Add(offer.Job{Kind: offer.ThirdParty, Title: "Hosting", Amount: number("480"), Period: offer.Yearly})
	o.Add(offer.Job{Title: "Upkeep", Own: history.HoursOf(1.5), Period: offer.Monthly})
	backup := o.Add(offer.Job{Kind: offer.FixedPrice, Amount: number("99"), Period: offer.Yearly, Optional: true})
	q := Calculate(o, 6, acme, swiss)
	if !q.Total.Equal(once.Total) || !q.Discount.Equal(once.Discount) || !q.Hours.Equal(once.Hours) {
		t.Errorf("the total went from %s to %s", once.Total, q.Total)
	}
	// 225 × 1.081 = 243.225 and 480 × 1.081 = 518.88, each rounded to 0.05.
	if got := q.Recurring; len(got) != 2 || got[0].Total.String() != "243.25" || got[1].Total.String() != "518.9" {
		t.Errorf("got %+v", got)
	}
	backup.Ordered = true
	if got := q.WithOrders(o); got.RecurringIn(offer.Yearly).Net.String() != "579" || !got.Total.Equal(once.Total) {
		t.Errorf("with the option, got %+v", got.Recurring)
	}
}

func TestAStoredQuoteHasItsVariantsSideBySide(t *testing.T) {
	o := &offer.Offer{}
	o.Add(offer.Job{Title: "Site", Own: history.HoursOf(40)})
	o.Add(offer.Job{Title: "Blog", Own: history.HoursOf(10)})
	o.Add(offer.Job{Title: "Film", Own: history.HoursOf(20), Optional: true})
	large, _ := o.AddVariant("Complete", "Standard")
	small, _ := o.AddVariant("Basic", "")
	o.Include(&o.Jobs[2], large, true)
	o.Include(&o.Jobs[1], small, false)
	o.Jobs[0].Variants[small-1].Hours = history.HoursOf(30)
	sent := Calculate(o, 0, acme, swiss)
	for _, id := range o.Variants.IDs() {
		sent.AddVariant(o, id, Calculate(o.As(id), 0, acme, swiss))
	}
	var q Quote
	if text, err := json.Marshal(sent); err != nil || json.Unmarshal(text, &q) != nil {
		t.Fatal("the quote was not stored")
	}
	for i, want := range []string{"Basic 4500", "Standard 7500", "Complete 10500"} {
		if v := q.Variants[i]; v.Name+" "+v.Quote.Net.String() != want || v.Recommended != (i == 1) {
			t.Errorf("got %s for %s, want %s", v.Name, v.Quote.Net, want)
		}
	}
	rows := q.SideBySide()
	if !rows[0].In[0].Reduced || rows[0].In[1].Reduced || rows[1].In[0] != nil || !rows[2].In[1].Optional ||
		rows[2].In[2].Optional {
		t.Errorf("got %+v", rows)
	}
	o.Answer.Chosen.Variant, o.Jobs[2].Ordered = small, true
	if won := q.WithOrders(o); won.Net.String() != "7500" || len(won.Variants) > 0 || len(won.Lines) != 2 {
		t.Errorf("Basic with the film is %+v", won)
	}
}
