package document

import "github.com/shopspring/decimal"

const (
	titleStart = left + 11
	columnGap  = 7.0
	rowPadding = 1.7
	totalBand  = 10.0
)

// columns are where the text of a table ends, and where each of its figures does. Amounts end at the margin.
type columns struct{ title, hours, rate float64 }

func (s *sheets) figures(r *row) (hours, rate, amount string) {
	write := func(figure decimal.NullDecimal, places int32) string {
		if !figure.Valid {
			return ""
		}
		return s.words.notation.Fixed(figure.Decimal, places)
	}
	places := s.Quote.Terms.Currency.Places()
	return write(r.hours, 2), write(r.rate, places), write(r.amount, places)
}

// measure makes each column as wide as its widest figure. A column without figures gets no width.
func (s *sheets) measure() columns {
	hours, rate, amount := 0.0, 0.0, s.width(s.amountHead(), aside)
	for _, rows := range [][]row{s.rows, s.options} {
		for i := range rows {
			h, r, a := s.figures(&rows[i])
			hours, rate, amount = max(hours, s.width(h, body)), max(rate, s.width(r, body)), max(amount, s.width(a, strong))
		}
	}
	end := right - amount - columnGap
	if hours == 0 {
		return columns{title: end}
	}
	hoursEnd := end - max(rate, s.width(s.words.rate, aside)) - columnGap
	return columns{title: hoursEnd - max(hours, s.width(s.words.hours, aside)) - columnGap, hours: hoursEnd, rate: end}
}

func (s *sheets) table(rows []row) {
	at := s.measure()
	head := func() {
		if len(rows) > 0 && rows[0].kind != optionRow {
			s.text(left, s.y, s.words.position, aside)
		}
		s.text(titleStart, s.y, s.words.service, aside)
		if at.hours > 0 {
			s.textBefore(at.hours, s.y, s.words.hours, aside)
			s.textBefore(at.rate, s.y, s.words.rate, aside)
		}
		s.textBefore(right, s.y, s.amountHead(), aside)
		s.y += aside.leading() + 1.2
		s.rule(left, right, s.y, ink, 0.3)
	}
	if len(rows) > 0 {
		s.room(2*aside.leading() + s.keptTogether(rows, 0, at))
	}
	head()
	s.atBreak = head
	for i := range rows {
		s.room(s.keptTogether(rows, i, at))
		s.row(&rows[i], at)
	}
	s.atBreak = nil
}

// keptTogether returns the height that must be free before row i. A heading stays with its first
// row, a subtotal with its last, and the totals with the last of all. Only a long text is split.
func (s *sheets) keptTogether(rows []row, i int, at columns) float64 {
	const longText, itsStart = 60.0, 25.0
	r := &rows[i]
	title, text := s.wrapRow(r, at)
	height := 2*rowPadding + float64(len(title))*body.leading() + float64(len(text))*aside.leading()
	switch last := i == len(rows)-1; {
	case height > longText:
		return itsStart
	case last && r.kind != optionRow:
		return height + s.totalsHeight()
	case last || rows[i+1].kind == headingRow:
	case r.kind == headingRow || rows[i+1].kind == subtotalRow:
		return min(height+4+s.keptTogether(rows, i+1, at), 2*longText)
	}
	return height
}

func (s *sheets) titleStyle(r *row) style {
	switch r.kind {
	case headingRow:
		return style{bold, 10.5, s.accent.readable()}
	case subtotalRow:
		return strong
	}
	return body
}

func (s *sheets) wrapRow(r *row, at columns) (title, text []string) {
	width := at.title - titleStart
	if r.kind == headingRow {
		width = right - titleStart
	}
	title = s.wrap(r.title, s.titleStyle(r), width)
	if r.kind == subtotalRow || len(title) == 0 {
		title = []string{s.shorten(r.title, strong, width)}
	}
	return title, s.wrap(join("\n", r.remark, r.text), aside, width)
}

func (s *sheets) row(r *row, at columns) {
	with := s.titleStyle(r)
	s.y += rowPadding
	switch r.kind {
	case headingRow:
		s.y += 2.5
		s.text(left, s.y, r.position, with)
	case optionRow:
		s.stroke(muted, 0.2)
		s.pdf.Rect(left+0.1, s.y+0.8, 3.2, 3.2, "D")
	default:
		s.text(left, s.y, r.position, style{regular, body.size, muted})
	}
	hours, rate, amount := s.figures(r)
	s.textBefore(at.hours, s.y, hours, with)
	s.textBefore(at.rate, s.y, rate, with)
	s.textBefore(right, s.y, amount, with)
	title, text := s.wrapRow(r, at)
	s.flow(titleStart, title, with)
	s.flow(titleStart, text, aside)
	s.y += rowPadding
	if r.kind != subtotalRow {
		s.rule(left, right, s.y, faint, 0.15)
	}
}

func (s *sheets) totalsHeight() float64 {
	return 5 + float64(len(s.sums())-1)*(body.leading()+1) + totalBand
}

func (s *sheets) totals() {
	const inset = 3.0
	sums, large := s.sums(), style{bold, 11.5, ink}
	x := 112.0
	for _, sum := range sums {
		x = min(x, right-s.width(sum.label, body)-s.width(s.money(sum.amount), large)-2*columnGap)
	}
	s.room(s.totalsHeight())
	s.y += 4
	for _, sum := range sums[:len(sums)-1] {
		s.text(x, s.y, sum.label, body)
		s.textBefore(right, s.y, s.money(sum.amount), body)
		s.y += body.leading() + 1
	}
	s.y++
	total, y := sums[len(sums)-1], s.y+(totalBand-large.leading())/2
	s.fill(x-inset, s.y, right-x+2*inset, totalBand, s.accent.tint())
	s.text(x, y, total.label, large)
	s.textBefore(right, y, s.money(total.amount), large)
	s.y += totalBand
}
