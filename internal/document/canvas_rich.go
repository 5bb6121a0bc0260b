package document

import (
	"strings"

	"precedent/internal/richtext"
)

const listIndent = 5.0

// richLine is one printable line of a text with bold type and lists.
type richLine struct {
	gap    float64 // above it
	indent float64
	marker string // stands before the indent's end
	spans  []richtext.Span
}

func (s style) weighted(isBold bool) style {
	if isBold {
		s.face = bold
	}
	return s
}

// wrapRich breaks a text into printable lines. The lines of an item hang below its first word.
func (c *canvas) wrapRich(text richtext.Text, s style, width float64) (lines []richLine) {
	// Long numbers get the room that they need, alike for the whole text.
	step := listIndent
	for _, line := range text {
		step = max(step, c.width(line.Marker, s)+1.5)
	}
	for _, line := range text {
		first := richLine{indent: step * float64(line.Depth), marker: line.Marker}
		if line.Gap {
			first.gap = s.leading() / 2
		}
		var whole strings.Builder
		var isBold []bool // for each byte
		for _, span := range line.Spans {
			whole.WriteString(c.printable(span.Text))
			for len(isBold) < whole.Len() {
				isBold = append(isBold, span.Bold)
			}
		}
		spansOf := func(from, to int) []richtext.Span { return spansOf(whole.String()[from:to], isBold[from:to]) }
		measure := func(from, to int) (width float64) {
			for _, span := range spansOf(from, to) {
				width += c.width(span.Text, s.weighted(span.Bold))
			}
			return width
		}
		next := first
		for _, piece := range breakLines(whole.String(), width-first.indent, measure) {
			next.spans = spansOf(piece.from, piece.to)
			lines, next = append(lines, next), richLine{indent: first.indent}
		}
	}
	return lines
}

func spansOf(text string, isBold []bool) (spans []richtext.Span) {
	for start, end := 0, 1; end <= len(text); end++ {
		if end == len(text) || isBold[end] != isBold[start] {
			spans, start = append(spans, richtext.Span{Text: text[start:end], Bold: isBold[start]}), end
		}
	}
	return spans
}

func heightOf(lines []richLine, s style) (height float64) {
	for _, line := range lines {
		height += line.gap + s.leading()
	}
	return height
}

// richText draws one line whose top is at y.
func (c *canvas) richText(x, y float64, line richLine, s style) {
	x += line.indent
	if line.marker == "•" {
		c.text(x-listIndent+0.6, y, line.marker, s)
	} else {
		c.textBefore(x-1.5, y, line.marker, s)
	}
	for _, span := range line.spans {
		c.text(x, y, span.Text, s.weighted(span.Bold))
		x += c.width(span.Text, s.weighted(span.Bold))
	}
}
