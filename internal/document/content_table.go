package document

import (
	"slices"

	"github.com/shopspring/decimal"

	"precedent/internal/richtext"
)

// Table is rows of text with columns of figures on their right.
type Table struct {
	Position string   // the head of the column of numbers, if the rows have any
	Title    string   // the head of the text
	Heads    []string // one for each column of figures
	Even     bool     // they are variants, and so of one width
	Rows     []Row
	Sums     []Row // below the rows; the last is the total
}

// RowKind says how a row is drawn.
type RowKind int

// The kinds of row.
const (
	ItemRow RowKind = iota
	HeadingRow
	SubtotalRow
	OptionRow // has a box to tick
)

// Row is one line of a table.
type Row struct {
	Kind          RowKind
	Position      string
	Title, Remark string
	Text          richtext.Text
	Figures       []Figure // one for each of the table's Heads; none in a heading
}

// Figure is a cell of a column of figures: a number as the language writes it, a word, or nothing.
type Figure struct {
	Text   string
	number decimal.NullDecimal
	places int32
}

func (c *Content) figure(number decimal.Decimal, places int32) Figure {
	return Figure{c.words.notation.Fixed(number, places), decimal.NewNullDecimal(number), places}
}

func (c *Content) amount(amount decimal.Decimal) Figure {
	return c.figure(amount, c.offer.Quote.Terms.Currency.Places())
}

func (c *Content) hours(hours decimal.Decimal) Figure { return c.figure(hours, 2) }

// alignedRight pads figures to a number of columns.
func alignedRight(columns int, figures ...Figure) []Figure {
	return append(make([]Figure, columns-len(figures)), figures...)
}

func (t *Table) texts() []string {
	texts := append([]string{t.Position, t.Title}, t.Heads...)
	for _, row := range slices.Concat(t.Rows, t.Sums) {
		texts = append(texts, row.Position, row.Title, row.Remark, row.Text.Plain())
		for _, figure := range row.Figures {
			texts = append(texts, figure.Text)
		}
	}
	return texts
}

// withoutEmptyColumns drops the columns of hours and rates from a table that has neither.
func (t *Table) withoutEmptyColumns() *Table {
	hasHours := func(row Row) bool { return len(row.Figures) > 0 && row.Figures[0].Text != "" }
	if t.Even || len(t.Heads) == 1 || slices.ContainsFunc(t.Rows, hasHours) {
		return t
	}
	last := len(t.Heads) - 1
	t.Heads = t.Heads[last:]
	for _, rows := range [][]Row{t.Rows, t.Sums} {
		for i := range rows {
			rows[i].Figures = rows[i].Figures[min(last, len(rows[i].Figures)):]
		}
	}
	return t
}
