package document

const (
	columnGap  = 6.0
	rowPadding = 1.7
	totalBand  = 10.0
	widestHead = 22.0 // a longer one is wrapped
	evenWidth  = 22.0 // of a variant's column, so that it stands at the same place in every table
)

var large = style{bold, 11.5, ink}

// columns are where the text of a table starts and ends, and where each column of figures ends.
type columns struct {
	start, end float64
	figures    []float64
	heads      [][]string
}

// measure makes each column as wide as its widest figure. The last ends at the margin.
func (s *sheets) measure(t *Table) columns {
	at := columns{start: left, end: right}
	at.figures, at.heads = make([]float64, len(t.Heads)), make([][]string, len(t.Heads))
	if t.Position != "" || len(t.Rows) > 0 && t.Rows[0].Kind == OptionRow {
		at.start += 11
	}
	for column := len(t.Heads) - 1; column >= 0; column-- {
		width := 0.0
		if t.Even {
			width = evenWidth
		}
		for _, r := range t.Rows {
			if len(r.Figures) > 0 {
				width = max(width, s.width(r.Figures[column].Text, strong))
			}
		}
		for _, sum := range t.Sums {
			width = max(width, s.width(sum.Figures[column].Text, large))
		}
		at.heads[column] = s.wrap(t.Heads[column], aside, max(width, widestHead))
		for _, line := range at.heads[column] {
			width = max(width, s.width(line, aside))
		}
		at.figures[column] = at.end
		at.end -= width + columnGap
	}
	return at
}

func (at columns) headHeight() float64 {
	lines := 1
	for _, head := range at.heads {
		lines = max(lines, len(head))
	}
	return float64(lines) * aside.leading()
}

// tableStart returns the height that must be free where a table begins. A short one is not split at all,
// and a long one does not start with a single row.
func (s *sheets) tableStart(t *Table) float64 {
	const short = 45.0
	at := s.measure(t)
	height := at.headHeight() + 2
	if len(t.Rows) == 0 {
		return height
	}
	whole := totalsHeight(t)
	for i := 0; i < len(t.Rows) && whole <= short; i++ {
		whole += s.rowHeight(&t.Rows[i], at)
	}
	if whole <= short {
		return height + whole
	}
	return height + max(short, s.keptTogether(t, 0, at))
}

func (s *sheets) table(t *Table) {
	at := s.measure(t)
	head := func() {
		s.y += at.headHeight()
		s.text(left, s.y-aside.leading(), t.Position, aside)
		s.text(at.start, s.y-aside.leading(), t.Title, aside)
		for column, lines := range at.heads {
			for i, line := range lines {
				s.textBefore(at.figures[column], s.y-float64(len(lines)-i)*aside.leading(), line, aside)
			}
		}
		s.y += 1.2
		s.rule(left, right, s.y, ink, 0.3)
	}
	s.room(s.tableStart(t))
	head()
	s.atBreak = head
	for i := range t.Rows {
		s.room(s.keptTogether(t, i, at))
		s.row(&t.Rows[i], at)
	}
	s.totals(t, at)
	s.atBreak = nil
}

func (s *sheets) rowHeight(r *Row, at columns) float64 {
	title, text := s.wrapRow(r, at)
	return 2*rowPadding + float64(len(title))*body.leading() + heightOf(text, aside)
}

// keptTogether returns the height that must be free before row i. A heading stays with its first
// row, a subtotal with its last, and the totals with the last of all. Only a long text is split.
func (s *sheets) keptTogether(t *Table, i int, at columns) float64 {
	const longText, itsStart = 60.0, 25.0
	height := s.rowHeight(&t.Rows[i], at)
	switch {
	case height > longText:
		return itsStart
	case i == len(t.Rows)-1:
		return height + totalsHeight(t)
	case t.Rows[i+1].Kind == HeadingRow:
	case t.Rows[i].Kind == HeadingRow || t.Rows[i+1].Kind == SubtotalRow:
		return min(height+4+s.keptTogether(t, i+1, at), 2*longText)
	}
	return height
}

func (s *sheets) titleStyle(r *Row) style {
	switch r.Kind {
	case HeadingRow:
		return style{bold, 10.5, s.accent.readable()}
	case SubtotalRow:
		return strong
	}
	return body
}

func (s *sheets) wrapRow(r *Row, at columns) (title []string, text []richLine) {
	const narrowest = 25.0 // whatever the figures take
	width := max(at.end-at.start, narrowest)
	if r.Kind == HeadingRow {
		width = right - at.start
	}
	title = s.wrap(r.Title, s.titleStyle(r), width)
	if r.Kind == SubtotalRow || len(title) == 0 {
		title = []string{s.shorten(r.Title, strong, width)}
	}
	return title, s.wrapRich(append(plain(r.Remark), r.Text...), aside, width)
}

func (s *sheets) row(r *Row, at columns) {
	with := s.titleStyle(r)
	s.y += rowPadding
	switch r.Kind {
	case HeadingRow:
		s.y += 2.5
		s.text(left, s.y, r.Position, with)
	case OptionRow:
		s.tickBox(left, s.y)
	default:
		s.text(left, s.y, r.Position, style{regular, body.size, muted})
	}
	s.figures(r, at, s.y, with)
	title, text := s.wrapRow(r, at)
	s.flow(at.start, title, with)
	s.flowRich(at.start, text, aside)
	s.y += rowPadding
	if r.Kind != SubtotalRow {
		s.rule(left, right, s.y, faint, 0.15)
	}
}

func (s *sheets) tickBox(x, y float64) {
	s.stroke(muted, 0.2)
	s.pdf.Rect(x+0.1, y+0.8, 3.2, 3.2, "D")
}

func (s *sheets) figures(r *Row, at columns, y float64, with style) {
	for column, figure := range r.Figures {
		s.textBefore(at.figures[column], y, figure.Text, with)
	}
}

func totalsHeight(t *Table) float64 {
	if len(t.Sums) == 0 {
		return 0
	}
	return 5 + float64(len(t.Sums)-1)*(body.leading()+1) + totalBand
}

func (s *sheets) totals(t *Table, at columns) {
	const inset = 3.0
	if len(t.Sums) == 0 {
		return
	}
	x := 112.0
	for _, sum := range t.Sums {
		for column, figure := range sum.Figures {
			if figure.Text != "" {
				x = min(x, at.figures[column]-s.width(figure.Text, large)-s.width(sum.Title, strong)-2*columnGap)
			}
		}
	}
	x = max(x, left)
	s.room(totalsHeight(t))
	s.y += 4
	for i := range len(t.Sums) - 1 {
		s.text(x, s.y, t.Sums[i].Title, body)
		s.figures(&t.Sums[i], at, s.y, body)
		s.y += body.leading() + 1
	}
	s.y++
	total, y := &t.Sums[len(t.Sums)-1], s.y+(totalBand-large.leading())/2
	s.fill(x-inset, s.y, right-x+2*inset, totalBand, s.accent.tint())
	s.text(x, y, total.Title, large)
	s.figures(total, at, y, large)
	s.y += totalBand
}
