package document

var (
	fineText   = style{regular, 8.5, ink}
	headingGap = 7.0
)

// flowRich draws printable lines, on as many pages as they take.
func (s *sheets) flowRich(x float64, lines []richLine, with style) {
	for _, line := range lines {
		s.y += line.gap
		if s.room(with.leading()); s.pdf.Err() {
			return
		}
		s.richText(x, s.y, line, with)
		s.y += with.leading()
	}
}

// heading draws a title, if there is one, on the same page as this much of what follows it.
func (s *sheets) heading(title string, following float64) {
	with := style{bold, 11, s.accent.readable()}
	if title == "" {
		s.y += headingGap / 2
		s.room(following)
		return
	}
	s.y += headingGap
	s.room(with.leading() + 1.5 + following)
	s.paragraph(title, with)
	s.y += 1.5
}

func (s *sheets) part(p *Part) {
	const unsplit = 6 // lines of a text that are kept together
	with := body
	if p.Fine {
		with = fineText
	}
	text, note := s.wrapRich(p.Text, with, textWidth), s.wrap(p.Note, aside, textWidth)
	following := heightOf(text[:min(len(text), unsplit)], with)
	switch {
	case len(p.Choices) > 0:
		following += s.layOutCards(p.Choices).height()
	case p.Table != nil:
		following += s.tableStart(p.Table)
	case len(p.Bars) > 0:
		following += float64(min(len(p.Bars), unsplit+2)) * barRow
	}
	s.heading(p.Heading, following+float64(len(note))*aside.leading()+2)
	s.flowRich(left, text, with)
	s.choices(p.Choices)
	if p.Table != nil {
		s.table(p.Table)
	}
	s.bars(p.Bars)
	if len(note) > 0 {
		s.y += 2
		s.flow(left, note, aside)
	}
}

const barRow = 7.0

// bars draws each phase's name, its bar on a track that stands for the whole time, and its period.
func (s *sheets) bars(bars []Bar) {
	const widestName, thickness, shortest = 58.0, 3.0, 1.5
	var names, periods float64
	for _, bar := range bars {
		names = min(widestName, max(names, s.width(s.printable(bar.Name), body)+0.1))
		periods = max(periods, s.width(bar.Period, aside))
	}
	x := left + names + columnGap
	track := right - periods - columnGap - x
	for _, bar := range bars {
		name := s.wrap(bar.Name, body, names)
		s.room(barRow + float64(max(len(name)-1, 0))*body.leading())
		s.y += (barRow - body.leading()) / 2
		width, y := max((bar.To-bar.From)*track, shortest), s.y+(body.leading()-thickness)/2
		s.fill(x, y, track, thickness, s.accent.tint())
		s.fill(x+min(bar.From*track, track-width), y, width, thickness, s.accent.readable())
		s.textBefore(right, s.y+0.35, bar.Period, aside)
		s.flow(left, name, body)
		s.y += (barRow - body.leading()) / 2
	}
}
