package offerview

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/app/offers"
	"precedent/internal/app/sales"
	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/recommend"
	"precedent/internal/words"
	"precedent/views/ui"
)

// Sheet is what the Jobs tab shows.
type Sheet struct {
	*offers.Advised
	Outlook  *sales.Priced // of the offer as it would stand with the open proposals: see Advised.Projected
	Moves    offers.Moves
	Undo     offer.Undoable
	Open     OpenRows
	Comments []offer.Comment
	Briefing *offers.Coverage  // nil without one
	Language document.Language // of the offer, for the texts that come from the catalogue
}

// OpenRows says which jobs show their details and precedents.
type OpenRows map[offer.JobID]bool

func (s Sheet) view() string {
	parts := []string{"currency=" + string(s.Outlook.Quote.Terms.Currency)}
	for _, job := range s.Offer.Jobs {
		if s.Open[job.ID] {
			parts = append(parts, openQuery(job.ID, true))
		}
	}
	return strings.Join(parts, "&")
}

func openQuery(job offer.JobID, open bool) string {
	return "open=" + strconv.Itoa(int(job)) + words.If(open, ":1", ":0")
}

func (s Sheet) url(rest string) string { return ui.OfferURL(s.Offer.ID, rest) }

func (s Sheet) jobURL(job offer.JobID, rest string) string {
	return s.url("/jobs/" + strconv.Itoa(int(job)) + rest)
}

// pastURL returns the address that ignores or restores a past project or job.
func (s Sheet) pastURL(action string, past history.PastJob) string {
	return s.url(fmt.Sprintf("/evidence/%s?project=%d&job=%d", action, past.Project, past.Job))
}

func (s Sheet) forgottenURL(action, title, jobType string) string {
	return s.url("/forgotten/" + action + "?" + url.Values{"title": {title}, "type": {jobType}}.Encode())
}

func commentsOn(comments []offer.Comment, job offer.JobID) (on []offer.Comment) {
	for _, comment := range comments {
		if comment.Job == job {
			on = append(on, comment)
		}
	}
	return on
}

// projected reports whether line i counts at its open proposal, for want of hours of its own.
func (s Sheet) projected(i int) bool { return s.Outlook.Hours[i] != s.Hours[i] }

// sum writes the hours of some lines that count, marked as a projection if it is one.
func (s Sheet) sum(start, end int) string {
	sum, mark := 0.0, ""
	for i := start; i < end; i++ {
		if s.Offer.Jobs[i].Counted() {
			sum, mark = sum+s.Outlook.Hours[i].Value, words.If(s.projected(i), "≈\u2009", mark)
		}
	}
	return mark + words.Grouped(sum)
}

// priced reports whether the price means something. It may lack the jobs without hours, which the page counts.
func (s Sheet) priced() bool {
	quote := s.Outlook.Quote
	return quote.Subtotal.IsPositive() && !slices.ContainsFunc(quote.Lines, func(line price.Line) bool {
		return line.Counted() && line.Lacks != "" && line.Lacks != price.NoHours
	})
}

// money writes an amount in the offer's currency.
func (s Sheet) money(amount decimal.Decimal) string {
	return s.Outlook.Quote.Terms.Currency.Format(amount)
}

// amount writes the price of line i, or nothing if it has none yet.
func (s Sheet) amount(i int) string {
	lines := s.Outlook.Quote.Lines
	if i >= len(lines) || lines[i].Lacks != "" || lines[i].Amount.IsZero() {
		return ""
	}
	return s.money(lines[i].Amount)
}

// outlook is the Total card in one line, for the foot of a sheet that has scrolled that card away.
func (s Sheet) outlook() string {
	quoted := s.Outlook.Quoted()
	text := words.Recorded(history.HoursOf(quoted))
	if s.priced() {
		text += " for " + s.money(s.Outlook.Quote.Net)
	}
	text = words.If(quoted > 0, "Offered: "+text, "")
	if total := s.Advice.Total; total != nil && quoted > 0 {
		text = words.Join(text, words.Chance(total.ChanceAbove(quoted))+" chance of an overrun")
	}
	return text
}

// forgottenJobs splits the missing jobs into those worth raising and the rest.
func forgottenJobs(advice *recommend.Advice) (likely, possible []recommend.Missing) {
	missing := advice.Missing
	raised := slices.IndexFunc(missing, func(m recommend.Missing) bool { return m.Probability < recommend.RaiseFrom })
	if raised < 0 {
		return missing, nil
	}
	return missing[:raised], missing[raised:]
}
