package document

import (
	"fmt"
	"slices"
	"strconv"

	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// absent stands where a variant lacks a line.
var absent = Figure{Text: "–"}

// Variants returns the offer's variants, or else the offer itself as its only one.
func (o *Offer) Variants() []price.Variant {
	if len(o.Quote.Variants) > 0 {
		return o.Quote.Variants
	}
	return []price.Variant{{Quote: o.Quote}}
}

func (c *Content) sideBySide() bool { return len(c.offer.Quote.Variants) > 0 }

// across returns each line of the offer as each of Variants has it.
func (c *Content) across() []price.Row {
	rows := c.offer.Quote.SideBySide()
	for i := range rows {
		if !c.sideBySide() {
			rows[i].In = []*price.Line{rows[i].Line}
		}
	}
	return rows
}

func included(line *price.Line) bool { return line != nil && line.Included() }

func optional(line *price.Line) bool { return line != nil && line.Optional }

// prices returns the variants at a glance, and the tables of what is paid once, of options and of running costs.
func (c *Content) prices() []Part {
	w, lines := c.words, c.across()
	parts := []Part{
		{Heading: w.variants, Choices: c.choices(lines)},
		{Heading: w.services, Table: c.oneOff(lines)},
		c.recurring(lines, offer.Monthly), c.recurring(lines, offer.Yearly), c.options(lines),
	}
	if c.sideBySide() {
		parts[1].Heading = w.compared
	}
	return parts
}

func (c *Content) amountHeads() (heads []string) {
	if !c.sideBySide() {
		return []string{c.words.amount + " " + c.currency()}
	}
	for _, variant := range c.offer.Variants() {
		heads = append(heads, variant.Name)
	}
	return heads
}

// priceTable has a column for each variant, or else for hours, rate and amount.
func (c *Content) priceTable() *Table {
	table := &Table{Title: c.words.service, Heads: c.amountHeads(), Even: c.sideBySide()}
	if !c.sideBySide() && !c.offer.HideHours {
		table.Heads = slices.Insert(table.Heads, 0, c.words.hours, c.words.rate)
	}
	return table
}

func (c *Content) oneOff(lines []price.Row) *Table {
	table, position := c.priceTable(), 0
	table.Position = c.words.position
	for len(lines) > 0 {
		end := 1 + slices.IndexFunc(lines[1:], func(line price.Row) bool { return line.Kind == offer.Section })
		if end == 0 {
			end = len(lines)
		}
		position = c.addGroup(table, lines[:end], position)
		lines = lines[end:]
	}
	c.addReserve(table, position+1)
	table.Sums = c.sums(len(table.Heads))
	return table.withoutEmptyColumns()
}

// addGroup adds a section, or the lines before the first, and returns the last position that is used.
func (c *Content) addGroup(table *Table, lines []price.Row, position int) int {
	var items []Row
	for _, line := range lines {
		if line.Period == offer.Once && slices.ContainsFunc(line.In, included) {
			items = append(items, c.rowOf(line, included, c.words.option))
		}
	}
	section := lines[0]
	if section.Kind != offer.Section {
		for i := range items {
			items[i].Position = strconv.Itoa(position + i + 1)
		}
		table.Rows = append(table.Rows, items...)
		return position + len(items)
	}
	if len(items) == 0 && section.Text == "" {
		return position
	}
	position++
	table.Rows = append(table.Rows, Row{
		Kind: HeadingRow, Position: strconv.Itoa(position), Title: section.Title, Text: rich(section.Text),
	})
	for i, item := range items {
		item.Position = fmt.Sprintf("%d.%d", position, i+1)
		table.Rows = append(table.Rows, item)
	}
	if len(items) > 0 {
		table.Rows = append(table.Rows, c.subtotal(section, len(table.Heads)))
	}
	return position
}

func (c *Content) subtotal(section price.Row, columns int) Row {
	amounts := slices.Repeat([]Figure{absent}, len(section.In))
	for i, in := range section.In {
		if in != nil {
			amounts[i] = c.amount(in.Amount)
		}
	}
	return Row{
		Kind: SubtotalRow, Title: c.words.subtotal + " " + section.Title, Figures: alignedRight(columns, amounts...),
	}
}

func (c *Content) addReserve(table *Table, position int) {
	row := Row{Position: strconv.Itoa(position), Title: c.words.reserve, Text: plain(c.words.reserveText)}
	printed := false
	for _, variant := range c.offer.Variants() {
		row.Figures = append(row.Figures, c.amount(variant.Quote.Reserve.LineAmount()))
		printed = printed || variant.Quote.Reserve.IsLine()
	}
	if len(table.Heads) > len(row.Figures) {
		row.Figures = slices.Insert(row.Figures, 0, c.hours(c.offer.Quote.Reserve.Hours), Figure{})
	}
	if printed {
		table.Rows = append(table.Rows, row)
	}
}

func (c *Content) recurring(lines []price.Row, period offer.Period) Part {
	table := c.priceTable()
	for _, line := range lines {
		if line.Period == period && slices.ContainsFunc(line.In, included) {
			table.Rows = append(table.Rows, c.rowOf(line, included, c.words.option))
		}
	}
	if len(table.Rows) == 0 {
		return Part{}
	}
	table.Sums = c.recurringSums(period, len(table.Heads))
	heading := words.If(period == offer.Monthly, c.words.monthly, c.words.yearly)
	return Part{Heading: heading, Table: table.withoutEmptyColumns(), Note: c.words.recurringText}
}

func (c *Content) options(lines []price.Row) Part {
	table, section := c.priceTable(), ""
	for _, line := range lines {
		if line.Kind == offer.Section {
			section = line.Title
		}
		if !slices.ContainsFunc(line.In, optional) {
			continue
		}
		row := c.rowOf(line, optional, c.words.included)
		row.Kind, row.Title, row.Remark = OptionRow, c.titleOf(line.Line), join(" · ", section, row.Remark)
		if slices.ContainsFunc(line.In, included) {
			row.Text = nil // it is described above
		}
		table.Rows = append(table.Rows, row)
	}
	if len(table.Rows) == 0 {
		return Part{}
	}
	note := join(" ", c.optionsNote(), words.If(c.sideBySide(), fmt.Sprintf(c.words.amountsIn, c.currency()), ""))
	return Part{Heading: c.words.options, Table: table.withoutEmptyColumns(), Note: note}
}

// titleOf returns a line's title for a list in which one-off and recurring lines are mixed.
func (c *Content) titleOf(line *price.Line) string {
	return line.Title + words.If(line.Period != offer.Once, " ("+c.words.per(line.Period)+")", "")
}

// optionsNote says what the prices of options mean.
func (c *Content) optionsNote() string {
	return join(" ", c.words.optionsText, c.OptionsDiscount())
}

// OptionsDiscount says that options are discounted like the rest. It is empty if they are not.
func (c *Content) OptionsDiscount() string {
	return words.If(c.offer.Quote.Granted.Percent.IsPositive(), c.words.optionsDiscount, "")
}
