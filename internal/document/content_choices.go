package document

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/richtext"
	"precedent/internal/words"
)

// Choice is a variant at a glance.
type Choice struct {
	Variant offer.VariantID
	Name    string
	Badge   string // says that it is recommended
	Total   string
	Details []string      // the amount before VAT, and running costs
	Text    richtext.Text // what it holds, or how it differs from the one before
}

func (c *Content) choices(lines []price.Row) (choices []Choice) {
	for i, variant := range c.offer.Quote.Variants {
		choices = append(choices, Choice{
			Variant: variant.ID, Name: variant.Name, Badge: words.If(variant.Recommended, c.words.recommended, ""),
			Total: c.Money(variant.Quote.Total), Details: c.Details(variant.Quote), Text: c.highlights(lines, i),
		})
	}
	return choices
}

// Details returns what belongs below a quote's total: the amount before VAT, and the running costs.
func (c *Content) Details(q *price.Quote) (details []string) {
	if q.Terms.VAT.IsPositive() {
		details = strings.Split(fmt.Sprintf(c.words.beforeVAT, c.Money(q.Net)), "\n")
	}
	for _, sum := range q.Recurring {
		details = append(details, fmt.Sprintf(c.words.plus, c.Money(sum.Total), c.words.per(sum.Period)))
	}
	return details
}

// highlights lists the lines of the first variant, and of each later one what differs from the one before it.
func (c *Content) highlights(lines []price.Row, variant int) richtext.Text {
	const most = 8
	w := c.words
	var less, more []string
	for _, line := range lines {
		title := c.titleOf(line.Line)
		var before *price.Line
		if variant > 0 {
			before = line.In[variant-1]
		}
		switch in := line.In[variant]; {
		case !included(in) && included(before):
			less = append(less, fmt.Sprintf(w.without, title))
		case !included(in):
		case in.ReducedTo != "" && (!included(before) || !in.Planned.Equal(before.Planned)):
			// Its title has the quantity.
			if included(before) && in.Planned.LessThan(before.Planned) {
				less = append(less, in.Title)
			} else {
				more = append(more, in.Title)
			}
		case !included(before):
			more = append(more, words.If(in.Reduced, fmt.Sprintf(w.reduced, title), title))
		case in.Reduced && in.Planned.LessThan(before.Planned):
			less = append(less, fmt.Sprintf(w.reduced, title))
		case before.Reduced && in.Planned.GreaterThan(before.Planned):
			more = append(more, fmt.Sprintf(words.If(in.Reduced, w.larger, w.inFull), title))
		}
	}
	lead := w.holds
	if variant > 0 {
		lead = fmt.Sprintf(words.If(len(less) == 0, w.allAnd, w.comparedWith), c.offer.Quote.Variants[variant-1].Name)
	}
	items := slices.Concat(less, more)
	if len(items) > most {
		items = append(items[:most-1], fmt.Sprintf(w.andMore, len(items)-most+1))
	}
	text := richtext.Text{{Spans: []richtext.Span{{Text: lead, Bold: true}}}}
	for _, item := range items {
		text = append(text, richtext.Line{Depth: 1, Marker: "•", Spans: []richtext.Span{{Text: item}}})
	}
	return text
}
