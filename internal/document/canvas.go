package document

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"
	"github.com/rivo/uniseg"
)

// Lengths are in millimetres, and font sizes in points.
const millimetresPerPoint = 25.4 / 72

type colour struct{ red, green, blue int }

var (
	ink   = colour{27, 33, 32}
	muted = colour{96, 103, 101}
	white = colour{255, 255, 255}
	faint = colour{220, 222, 220}
)

// colourOf reads #rrggbb. Anything else is the colour of text.
func colourOf(hex string) colour {
	value, err := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 24)
	if err != nil {
		return ink
	}
	return colour{int(value >> 16), int(value >> 8 & 0xff), int(value & 0xff)}
}

// readable returns the colour, or that of text if it is too light to read on white.
func (c colour) readable() colour {
	if luma := (299*c.red + 587*c.green + 114*c.blue) / 1000; luma > 150 {
		return ink
	}
	return c
}

// ReadableColour returns the colour of headings as rrggbb: the firm's, unless that is too light.
func (s Sender) ReadableColour() string {
	c := colourOf(s.Colour).readable()
	return fmt.Sprintf("%02x%02x%02x", c.red, c.green, c.blue)
}

// tint returns a tenth of the colour on white.
func (c colour) tint() colour {
	return colour{255 - (255-c.red)/10, 255 - (255-c.green)/10, 255 - (255-c.blue)/10}
}

type style struct {
	face   *face
	size   float64
	colour colour
}

// leading returns the height of a line.
func (s style) leading() float64 { return s.size * millimetresPerPoint * 1.42 }

// canvas draws any text on a PDF, each character in the first font that has it.
type canvas struct {
	pdf    *fpdf.Fpdf
	glyphs glyphs
	loaded map[*face]bool
}

func (c *canvas) printable(text string) string {
	return c.glyphs.printable(joinArabic(text), func(rune) {})
}

// width measures printable text.
func (c *canvas) width(text string, s style) float64 {
	width := 0.0
	for _, char := range text {
		width += c.glyphs.of(char, s.face).width
	}
	return width * s.size * millimetresPerPoint
}

// wrap breaks text into printable lines. Of several empty lines in a row it keeps one.
func (c *canvas) wrap(text string, s style, width float64) []string {
	var lines []string
	for paragraph := range strings.Lines(strings.TrimSpace(c.printable(text))) {
		if paragraph = strings.TrimRight(paragraph, " \n"); paragraph != "" {
			lines = append(lines, c.wrapParagraph(paragraph, s, width)...)
		} else if lines[len(lines)-1] != "" {
			lines = append(lines, "")
		}
	}
	return lines
}

func (c *canvas) wrapParagraph(text string, s style, width float64) (lines []string) {
	for _, piece := range breakLines(text, width, func(from, to int) float64 { return c.width(text[from:to], s) }) {
		lines = append(lines, text[piece.from:piece.to])
	}
	return lines
}

// piece is a part of a text, by its offsets.
type piece struct{ from, to int }

// breakLines fills lines word by word, and splits only a word that is wider than a line. measure gives a piece's width.
func breakLines(text string, width float64, measure func(from, to int) float64) (lines []piece) {
	start, end, used := 0, 0, 0.0
	trimmed := func(from, to int) int { return from + len(strings.TrimRight(text[from:to], " ")) }
	add := func(length int) {
		if used > 0 && used+measure(end, trimmed(end, end+length)) > width {
			lines = append(lines, piece{start, trimmed(start, end)})
			start, used = end, 0
		}
		end, used = end+length, used+measure(end, end+length)
	}
	for rest, state := text, -1; rest != ""; {
		var word string
		word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if measure(end, trimmed(end, end+len(word))) <= width {
			add(len(word))
			continue
		}
		for characters := uniseg.NewGraphemes(word); characters.Next(); {
			add(len(characters.Str()))
		}
	}
	return append(lines, piece{start, len(text)})
}

// shorten returns as much of the text as fits on one line.
func (c *canvas) shorten(text string, s style, width float64) string {
	lines := c.wrap(text, s, width-c.width(" …", s))
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return lines[0]
	}
	return lines[0] + " …"
}

// text draws one printable line whose top is at y.
func (c *canvas) text(x, y float64, line string, s style) {
	c.pdf.SetTextColor(s.colour.red, s.colour.green, s.colour.blue)
	baseline := y + s.leading()*0.73
	for line = visualOrder(line); line != ""; {
		first, _ := utf8.DecodeRuneInString(line)
		face := c.glyphs.of(first, s.face).face
		end := strings.IndexFunc(line, func(char rune) bool { return c.glyphs.of(char, s.face).face != face })
		if end < 0 {
			end = len(line)
		}
		if face != nil {
			c.use(face, s.size)
			c.pdf.Text(x, baseline, line[:end])
		}
		x, line = x+c.width(line[:end], s), line[end:]
	}
}

// textBefore draws one printable line that ends at x.
func (c *canvas) textBefore(x, y float64, line string, s style) {
	c.text(x-c.width(line, s), y, line, s)
}

// block draws wrapped text without regard to the page's end, and returns the y below it.
func (c *canvas) block(x, y, width float64, text string, s style) float64 {
	return c.lines(x, y, c.wrap(text, s, width), s)
}

// lines is block for text that is wrapped already.
func (c *canvas) lines(x, y float64, lines []string, s style) float64 {
	for _, line := range lines {
		c.text(x, y, line, s)
		y += s.leading()
	}
	return y
}

func (c *canvas) use(face *face, size float64) {
	if !c.loaded[face] {
		// fpdf pads tables in place when it cuts the font down, so each document needs its own copy.
		c.pdf.AddUTF8FontFromBytes(face.name, "", bytes.Clone(face.file))
		c.loaded[face] = true
	}
	c.pdf.SetFont(face.name, "", size)
}

func (c *canvas) stroke(with colour, thickness float64) {
	c.pdf.SetDrawColor(with.red, with.green, with.blue)
	c.pdf.SetLineWidth(thickness)
}

func (c *canvas) rule(from, to, y float64, with colour, thickness float64) {
	c.stroke(with, thickness)
	c.pdf.Line(from, y, to, y)
}

func (c *canvas) fill(x, y, width, height float64, with colour) {
	c.pdf.SetFillColor(with.red, with.green, with.blue)
	c.pdf.Rect(x, y, width, height, "F")
}
