package document

import (
	_ "embed" // for the fonts
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

var (
	//go:embed fonts/IBMPlexSans-Regular.ttf
	plexRegular []byte
	//go:embed fonts/IBMPlexSans-SemiBold.ttf
	plexSemiBold []byte
	//go:embed fonts/DejaVuSans.ttf
	dejaVu []byte
	//go:embed fonts/DroidSansFallback.ttf
	droid []byte
)

// face is an embedded font.
type face struct {
	name   string
	file   []byte
	parsed func() (*sfnt.Font, error)
}

func newFace(name string, file []byte) *face {
	return &face{name, file, sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(file) })}
}

var (
	regular = newFace("IBMPlexSans", plexRegular)
	bold    = newFace("IBMPlexSans-SemiBold", plexSemiBold)
	// The fallbacks have symbols and further alphabets, and then Chinese, Japanese and Korean.
	fallbacks = []*face{newFace("DejaVuSans", dejaVu), newFace("DroidSansFallback", droid)}
)

// standIn is printed for a character that no font has.
const standIn = '□'

// glyph is the font that prints a character, and its width as a share of the font's size.
type glyph struct {
	face  *face // nil if no font has it
	width float64
}

type glyphKey struct {
	first *face
	char  rune
}

// glyphs finds and remembers glyphs. Its zero value is ready for use by one goroutine.
type glyphs struct {
	buffer sfnt.Buffer
	known  map[glyphKey]glyph
}

func (g *glyphs) of(char rune, first *face) glyph {
	key := glyphKey{first, char}
	found, known := g.known[key]
	if !known {
		if g.known == nil {
			g.known = map[glyphKey]glyph{}
		}
		found = g.find(char, first)
		g.known[key] = found
	}
	return found
}

func (g *glyphs) find(char rune, first *face) glyph {
	const em = 1000
	if char >= 0xFFFF {
		return glyph{} // fpdf writes two bytes for each character
	}
	for _, face := range append([]*face{first}, fallbacks...) {
		parsed, err := face.parsed()
		if err != nil {
			continue
		}
		if index, err := parsed.GlyphIndex(&g.buffer, char); err == nil && index != 0 {
			if advance, err := parsed.GlyphAdvance(&g.buffer, index, fixed.I(em), font.HintingNone); err == nil {
				return glyph{face, float64(advance) / float64(fixed.I(em))}
			}
		}
	}
	return glyph{}
}

// printable returns text in characters that the fonts have, and tells missing of each that needed the stand-in.
func (g *glyphs) printable(text string, missing func(rune)) string {
	lacks := func(char rune) bool { return g.of(char, regular).face == nil }
	var out strings.Builder
	for _, char := range norm.NFC.String(text) {
		switch {
		case char == '\n', char == '\u2028', char == '\u2029':
			out.WriteByte('\n')
		case char == '\t':
			out.WriteByte(' ')
		case unicode.In(char, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
		case !lacks(char):
			out.WriteRune(char)
		default:
			// Styled letters, as pasted from social media, have plain forms.
			plain := norm.NFKC.String(string(char))
			if strings.ContainsFunc(plain, lacks) {
				plain = string(standIn)
				missing(char)
			}
			out.WriteString(plain)
		}
	}
	return out.String()
}

// Unprintable returns the first few characters of an offer for which its PDF shows a box.
func Unprintable(o *Offer) []rune {
	const few = 12
	var g glyphs
	var missing []rune
	for _, text := range o.Content().Texts() {
		g.printable(text, func(char rune) {
			if len(missing) < few && !slices.Contains(missing, char) {
				missing = append(missing, char)
			}
		})
	}
	return missing
}
