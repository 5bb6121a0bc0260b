// Package richtext reads the part of Markdown that an offer's texts may use: **bold type** and lists.
// Everything else stays as it was typed, line breaks and the numbers of a list included.
package richtext

import "strings"

// MaxDepth is the deepest that a line is indented.
const MaxDepth = 3

// Text is a text as it is shown, line by line.
type Text []Line

// Line is one typed line.
type Line struct {
	Gap    bool   // an empty line stands above it
	Depth  int    // the number of lists that it is in
	Marker string // "•" or "2.", if it starts an item of a list
	Spans  []Span
}

// Span is a run of text in one weight.
type Span struct {
	Text string
	Bold bool
}

// Plain returns the line with its marker and indent, but without bold type.
func (l Line) Plain() string {
	var plain strings.Builder
	plain.WriteString(l.Lead())
	for _, span := range l.Spans {
		plain.WriteString(span.Text)
	}
	return plain.String()
}

// Lead returns the indent and the marker, for formats that have no lists.
func (l Line) Lead() string {
	if l.Marker == "" {
		return strings.Repeat("   ", l.Depth)
	}
	return strings.Repeat("   ", l.Depth-1) + l.Marker + " "
}

// Plain returns the text without bold type.
func (t Text) Plain() string {
	var lines []string
	for _, line := range t {
		if line.Gap {
			lines = append(lines, "")
		}
		lines = append(lines, line.Plain())
	}
	return strings.Join(lines, "\n")
}
