package document

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/richtext"
)

// Content is all that a customer reads of an offer, in their language. The PDF, the XLSX and the customer's page
// each draw it and nothing else, so none can say more than another.
type Content struct {
	Language Language
	Sender   Sender
	Customer string
	Address  string // with the contact above it
	Facts    []Fact
	Kind     string // the word above the title
	Title    string
	Parts    []Part

	offer *Offer
	words *wording
}

// Fact is a label and its value.
type Fact struct{ Label, Value string }

// Part is a passage of a document. What it has is drawn in this order.
type Part struct {
	Heading string
	Text    richtext.Text
	Fine    bool // the text is fine print
	Choices []Choice
	Table   *Table
	Bars    []Bar
	Note    string
}

// Content writes the offer out.
func (o *Offer) Content() *Content {
	c := &Content{
		Language: o.Language, Sender: o.Sender, Customer: o.Customer, Address: join("\n", o.Contact, o.Address),
		Title: o.Title, offer: o, words: o.wording(),
	}
	w := c.words
	c.Facts, c.Kind = c.facts(), w.kind
	if o.Draft {
		c.Kind += " · " + w.draft
	}
	parts := []Part{
		{Text: slices.Concat(plain(o.Salutation), spaced(rich(o.Introduction), o.Salutation != ""))},
		{Heading: w.task, Text: rich(o.Task)},
	}
	parts = append(parts, c.prices()...)
	parts = append(parts, c.timeline(), c.payment(),
		Part{Heading: w.assumptions, Text: rich(o.Assumptions)},
		Part{Heading: w.notIncluded, Text: rich(o.NotIncluded)},
		Part{Heading: w.terms, Text: rich(o.Terms), Fine: true},
		c.closing())
	c.Parts = slices.DeleteFunc(parts, func(p Part) bool {
		return len(p.Text)+len(p.Choices)+len(p.Bars) == 0 && p.Table == nil
	})
	return c
}

func (c *Content) facts() []Fact {
	o, w := c.offer, c.words
	facts := []Fact{{w.number, o.Reference}}
	if o.IsAddendum() {
		facts = append(facts, Fact{w.amends, o.Amends})
	}
	if o.Revision > 1 {
		facts = append(facts, Fact{w.revision, strconv.Itoa(o.Revision)})
	}
	facts = append(facts, Fact{w.date, w.writeDay(o.Date)}, Fact{w.validUntil, w.writeDay(o.ValidUntil)})
	if o.Lead != "" {
		facts = append(facts, Fact{w.lead, o.Lead})
	}
	return facts
}

// closing ends the letter that a salutation began.
func (c *Content) closing() Part {
	if c.offer.Salutation == "" {
		return Part{}
	}
	regards := plain(join("\n", c.words.regards, join(", ", c.offer.Lead, c.Sender.Name)))
	return Part{Text: slices.Concat(spaced(plain(c.words.closing), true), spaced(regards, true))}
}

// Texts returns every word and figure of the content, piece by piece.
func (c *Content) Texts() []string {
	texts := []string{c.Sender.Name, c.Sender.Address, c.Sender.Details, c.Customer, c.Address, c.Kind, c.Title}
	for _, fact := range c.Facts {
		texts = append(texts, fact.Label, fact.Value)
	}
	for _, part := range c.Parts {
		texts = append(texts, part.Heading, part.Text.Plain(), part.Note)
		for _, choice := range part.Choices {
			texts = append(append(texts, choice.Name, choice.Badge, choice.Total, choice.Text.Plain()),
				choice.Details...)
		}
		for _, bar := range part.Bars {
			texts = append(texts, bar.Name, bar.Period)
		}
		if part.Table != nil {
			texts = append(texts, part.Table.texts()...)
		}
	}
	return texts
}

var lineBreaks = strings.NewReplacer("\u2028", "\n", "\u2029", "\n")

func rich(typed string) richtext.Text { return richtext.Parse(lineBreaks.Replace(typed)) }

// plain returns a text in which nothing is markup.
func plain(text string) (lines richtext.Text) {
	for line := range strings.Lines(lineBreaks.Replace(text)) {
		lines = append(lines, richtext.Line{Spans: []richtext.Span{{Text: strings.TrimSuffix(line, "\n")}}})
	}
	return lines
}

func spaced(text richtext.Text, gap bool) richtext.Text {
	if len(text) > 0 {
		text[0].Gap = gap
	}
	return text
}

func (c *Content) percent(percent decimal.Decimal) string {
	return c.words.notation.Short(percent) + c.words.percent
}

func (c *Content) currency() string { return string(c.offer.Quote.Terms.Currency) }

// Money writes an amount with its currency.
func (c *Content) Money(amount decimal.Decimal) string {
	return c.currency() + "\u00a0" + c.amount(amount).Text
}

// join puts a separator between the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
