package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/offer"
	"precedent/internal/price"
)

type rowKind int

const (
	itemRow rowKind = iota
	headingRow
	subtotalRow
	optionRow
)

// row is one line of the table of prices, as both formats show it.
type row struct {
	kind                rowKind
	position            string
	title, remark, text string
	hours, rate, amount decimal.NullDecimal
}

// sum is one line below the table. The last is the total.
type sum struct {
	label  string
	amount decimal.Decimal
}

// fact is one line of the block beside the address.
type fact struct{ label, value string }

// content is an offer's figures and labels in its language.
type content struct {
	*Offer
	words   *wording
	rows    []row
	options []row
}

func contentOf(o *Offer) *content {
	c := &content{Offer: o, words: o.wording()}
	position := 0
	for lines := o.Quote.Lines; len(lines) > 0; {
		end := 1 + slices.IndexFunc(lines[1:], func(line price.Line) bool { return line.Kind == offer.Section })
		if end == 0 {
			end = len(lines)
		}
		position = c.addGroup(lines[:end], position)
		lines = lines[end:]
	}
	if reserve := o.Quote.Reserve; reserve.IsLine() {
		c.rows = append(c.rows, row{
			position: strconv.Itoa(position + 1), title: c.words.reserve, text: c.words.reserveText,
			hours: c.shown(reserve.Hours), amount: decimal.NewNullDecimal(reserve.Amount),
		})
	}
	return c
}

// addGroup adds a section, or the lines before the first, and returns the last position that is used.
func (c *content) addGroup(lines []price.Line, position int) int {
	var section price.Line
	if lines[0].Kind == offer.Section {
		section, lines = lines[0], lines[1:]
	}
	var items []row
	for i := range lines {
		item := c.rowOf(&lines[i])
		if lines[i].Optional {
			item.kind, item.remark = optionRow, join(" · ", section.Title, item.remark)
			c.options = append(c.options, item)
		} else {
			items = append(items, item)
		}
	}
	if section.Kind != offer.Section {
		for i := range items {
			items[i].position = strconv.Itoa(position + i + 1)
		}
		c.rows = append(c.rows, items...)
		return position + len(items)
	}
	if len(items) == 0 && section.Text == "" {
		return position
	}
	position++
	c.rows = append(c.rows, row{kind: headingRow, position: strconv.Itoa(position), title: section.Title, text: section.Text})
	for i, item := range items {
		item.position = fmt.Sprintf("%d.%d", position, i+1)
		c.rows = append(c.rows, item)
	}
	if len(items) > 0 {
		c.rows = append(c.rows, row{
			kind: subtotalRow, title: c.words.subtotal + " " + section.Title, amount: decimal.NewNullDecimal(section.Amount),
		})
	}
	return position
}

func (c *content) rowOf(line *price.Line) row {
	item := row{title: line.Title, text: line.Text, amount: decimal.NullDecimal{Decimal: line.Amount, Valid: line.Lacks == ""}}
	switch {
	case line.Kind == offer.ThirdParty:
		item.remark = c.words.thirdParty
	case c.HideHours:
	case line.Kind == offer.FixedPrice:
		item.remark = c.words.fixed
	case line.Lacks == "":
		item.hours, item.rate = c.shown(line.Hours), c.shown(line.Rate)
	}
	return item
}

// shown returns a figure that gives hours away, or none if they are hidden.
func (c *content) shown(figure decimal.Decimal) decimal.NullDecimal {
	return decimal.NullDecimal{Decimal: figure, Valid: !c.HideHours}
}

func (c *content) sums() []sum {
	q, w := c.Quote, c.words
	var sums []sum
	if !q.Discount.IsZero() {
		label := w.discount
		if q.Granted.Percent.IsPositive() {
			label += " " + c.percent(q.Granted.Percent)
			if q.ThirdParty.IsPositive() {
				label += " " + w.onFees
			}
		}
		sums = append(sums, sum{w.subtotal, q.Subtotal}, sum{label, q.Discount.Neg()})
	}
	if q.Terms.VAT.IsPositive() {
		sums = append(sums, sum{w.net, q.Net}, sum{w.vat + " " + c.percent(q.Terms.VAT), q.VAT})
	}
	if !q.Rounding.IsZero() {
		if len(sums) == 0 {
			sums = append(sums, sum{w.subtotal, q.Subtotal})
		}
		sums = append(sums, sum{w.rounding, q.Rounding})
	}
	return append(sums, sum{w.total + " " + string(q.Terms.Currency), q.Total})
}

func (c *content) facts() []fact {
	w := c.words
	facts := []fact{{w.number, c.Reference}}
	if c.Revision > 1 {
		facts = append(facts, fact{w.revision, strconv.Itoa(c.Revision)})
	}
	facts = append(facts, fact{w.date, w.writeDay(c.Date)}, fact{w.validUntil, w.writeDay(c.ValidUntil)})
	if c.Lead != "" {
		facts = append(facts, fact{w.lead, c.Lead})
	}
	return facts
}

// kind returns the word above the title.
func (c *content) kind() string {
	if c.Draft {
		return c.words.offer + " · " + c.words.draft
	}
	return c.words.offer
}

func (c *content) amountHead() string { return c.words.amount + " " + string(c.Quote.Terms.Currency) }

func (c *content) optionsText() string {
	if c.Quote.Granted.Percent.IsPositive() {
		return c.words.optionsText + " " + c.words.optionsDiscount
	}
	return c.words.optionsText
}

func (c *content) percent(percent decimal.Decimal) string {
	return c.words.notation.Short(percent) + c.words.percent
}

func (c *content) money(amount decimal.Decimal) string {
	return c.words.notation.Fixed(amount, c.Quote.Terms.Currency.Places())
}

// join puts a separator between the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
