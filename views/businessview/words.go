// Package businessview draws the owner's page, the list behind each of its figures, and its share of the home page.
package businessview

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/app/business"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
	"precedent/views/ui"
)

// view is what it takes to write a figure and to lead to its rows.
type view struct {
	period   business.Period
	currency price.Currency
}

func viewOf(o *business.Overview) view { return view{o.Span.Period, o.Currency} }

func periodURL(period business.Period) string {
	return ui.BusinessURL + words.If(period == business.TwelveMonths, "", "?period="+string(period))
}

func (v view) url(f *business.Figure) string {
	query := url.Values{"of": {string(f.Key)}}
	if v.period != business.TwelveMonths {
		query.Set("period", string(v.period))
	}
	return ui.BusinessURL + "/figure?" + query.Encode()
}

func (v view) money(amount float64) string { return v.currency.About(amount) }

func (v view) worth(f *business.Figure) string {
	return words.Join(words.If(f.Amount > 0, "worth "+v.money(f.Amount), ""), count(f))
}

// lostAndGained gives both sides of the difference between the margins, so that savings do not hide the overruns.
func (v view) lostAndGained(m *business.Margin) (notes []string) {
	if m.Lost > 0 {
		notes = append(notes, v.money(m.Lost)+" lost to extra hours")
	}
	if m.Gained > 0 {
		notes = append(notes, v.money(m.Gained)+" gained by fewer")
	}
	return notes
}

func hours(value float64) string { return words.Recorded(history.HoursOf(value)) }

// share writes a part of a whole, or a dash if there is no whole.
func share(part, whole float64) string {
	if whole <= 0 {
		return "–"
	}
	return strings.Replace(words.Percent(part/whole), "-", "−", 1)
}

// change writes how far the hours are from the planned ones, or a dash if none were planned.
func change(values business.Values) string {
	if values.Planned == 0 {
		return "–"
	}
	return words.Change(values.Hours / values.Planned)
}

func count(f *business.Figure) string {
	if f.Kind != business.Offered && f.Kind != business.Margins {
		return words.Count(f.Count(), "project")
	}
	offers := words.Count(f.Count()-f.Addenda(), "offer")
	if f.Addenda() == 0 {
		return offers
	}
	addenda := words.Number(f.Addenda()) + words.If(f.Addenda() == 1, " addendum", " addenda")
	return words.If(f.Addenda() < f.Count(), offers+" and ", "") + addenda
}

func days(span business.Span) string {
	if span.From.IsZero() {
		return "Everything up to " + words.Day(span.To)
	}
	return words.Day(span.From) + " to " + words.Day(span.To)
}

// subjectURL leads to the page that shows what a row is made from.
func subjectURL(kind business.Kind, s *business.Subject) string {
	switch {
	case s.Offer == nil:
		return ui.ProjectURL(s.Project)
	case kind == business.Offered:
		return ui.OfferURL(s.Offer.ID, "/send")
	}
	return ui.OfferURL(s.Offer.ID, "/actuals")
}

// Amount writes an offer's price before VAT in its own currency, or nothing if it was never sent.
func Amount(o *offer.Summary) string {
	if !o.Amount.Valid {
		return ""
	}
	return price.Currency(o.Currency).About(o.Amount.Decimal.InexactFloat64())
}

// Identity says which offer this is, apart from its title.
func Identity(o *offer.Summary) string {
	return words.Join(words.If(o.Reference != "", "No.\u00a0"+o.Reference, ""), words.If(o.Amends != 0, "Addendum", ""),
		o.Customer)
}

// Standing says where an offer stands with its customer, and since or until when.
func Standing(o *offer.Summary, today history.Date) string {
	left, decided := int(o.ValidUntil-today), history.DateOf(cmp.Or(o.Decided, o.Changed))
	switch {
	case o.Deleted || !o.Amount.Valid:
		return "Changed " + words.Day(history.DateOf(o.Changed))
	case o.Status == offer.Draft:
		return "Being revised"
	case o.Expired(today):
		return "Expired " + words.Day(o.ValidUntil)
	case o.Expiring(today) && left < 2:
		return words.If(left == 0, "Expires today", "Expires tomorrow")
	case o.Expiring(today):
		return "Expires in " + words.Count(left, "day")
	case o.Status == offer.Sent:
		return "Valid until " + words.Day(o.ValidUntil)
	case o.Status == offer.Lost:
		return "Lost " + words.Day(decided)
	}
	return "Won " + words.Day(decided)
}

// Reason says why a lost offer was lost, and nothing of any other.
func Reason(o *offer.Summary) string { return words.If(o.Status == offer.Lost, o.Reason.Label(), "") }

func (v view) details(kind business.Kind, s *business.Subject, today history.Date) string {
	o, finished := s.Offer, "finished "+words.Day(s.Day)
	assumed := words.If(s.Assumed > 0, "jobs without hours count at their planned "+hours(s.Assumed), "")
	switch kind {
	case business.Offered:
		sentAs := words.If(o.Currency != string(v.currency), "sent as "+Amount(o), "")
		return words.Join(Identity(o), Standing(o, today), Reason(o), sentAs)
	case business.Forecasts:
		return s.Customer
	case business.Estimates, business.Savings, business.OwnEstimates:
		return words.Join(s.Customer, finished, assumed)
	}
	worked := hours(s.Worked) + " worked on " + words.If(o == nil, "an estimate", "a budget") + " of " + hours(s.Budget)
	if kind == business.Margins {
		worked += ", at a cost of " + v.hourlyCost(s) + " each"
	}
	return words.Join(s.Customer, finished, worked, assumed)
}

func (v view) hourlyCost(s *business.Subject) string {
	return v.currency.Format(decimal.NewFromFloat(s.HourlyCost))
}
