package document

import (
	"bytes"
	"fmt"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"precedent/internal/fault"
	"precedent/internal/words"
)

// The measures of an A4 page.
const (
	pageWidth   = 210.0
	left, right = 22.0, 190.0
	textWidth   = right - left
	top         = 28.0  // of the text on pages after the first
	addressTop  = 50.0  // within the window of an envelope
	sideColumn  = 122.0 // where the sender and the facts start
	footEnd     = 286.0
)

var (
	body      = style{regular, 9.5, ink}
	strong    = style{bold, 9.5, ink}
	aside     = style{regular, 8.5, muted}
	fineprint = style{regular, 7.5, muted}
)

// sheets lays an offer out on pages.
type sheets struct {
	*Content
	canvas
	accent    colour
	foot      []string
	y, bottom float64
	atBreak   func() // draws what a new page starts with
}

// WritePDF returns the offer as a PDF.
func WritePDF(o *Offer) ([]byte, error) {
	s := &sheets{
		Content: o.Content(), accent: colourOf(o.Sender.Colour),
		canvas: canvas{pdf: fpdf.New("P", "mm", "A4", ""), loaded: map[*face]bool{}},
	}
	s.start()
	s.letterhead()
	s.opening()
	for i := range s.Parts {
		if i == len(s.Parts)-1 && s.Parts[i].Table == nil && len(s.Parts[i].Text) < 8 {
			s.room(s.acceptanceHeight() + 40) // so that no page has only the signature
		}
		s.part(&s.Parts[i])
	}
	s.acceptance()
	s.feet()
	var file bytes.Buffer
	err := s.pdf.Output(&file)
	return file.Bytes(), err
}

func (s *sheets) start() {
	s.pdf.SetAutoPageBreak(false, 0)
	s.pdf.SetCreationDate(s.offer.Date.Time())
	s.pdf.SetModificationDate(s.offer.Date.Time())
	s.pdf.SetLang(string(s.Language))
	s.pdf.SetTitle(s.glyphs.printable(join(" · ", s.words.kind+" "+s.offer.Reference, s.Title), func(rune) {}), true)
	s.pdf.SetAuthor(s.glyphs.printable(s.Sender.Name, func(rune) {}), true)
	details := strings.ReplaceAll(s.Sender.Details, "\n", " · ")
	s.foot = s.wrap(join(" · ", s.Sender.Name, details), fineprint, textWidth-30)
	s.bottom = footEnd - float64(max(len(s.foot), 1))*fineprint.leading() - 7
	s.addPage()
}

func (s *sheets) addPage() {
	s.pdf.AddPage()
	s.fill(0, 0, pageWidth, 2.5, s.accent)
	s.y = top
}

// room starts a new page unless this much height is left on the present one.
func (s *sheets) room(height float64) {
	if s.y+height <= s.bottom || s.pdf.Err() {
		return
	}
	if s.pdf.PageCount() == MaxPages {
		s.pdf.SetError(
			fault.New(fault.TooLarge, "This offer would take more than %s pages. Shorten its texts.",
				words.Number(MaxPages)))
		return
	}
	s.addPage()
	number := s.Kind + " " + s.offer.Reference
	s.textBefore(right, 14, number, fineprint)
	s.text(left, 14, s.shorten(join(" · ", s.Customer, s.Title), fineprint, textWidth-s.width(number, fineprint)-10),
		fineprint)
	if s.atBreak != nil {
		s.atBreak()
	}
}

// flow draws printable lines, on as many pages as they take.
func (s *sheets) flow(x float64, lines []string, with style) {
	for _, line := range lines {
		if s.room(with.leading()); s.pdf.Err() {
			return
		}
		s.text(x, s.y, line, with)
		s.y += with.leading()
	}
}

func (s *sheets) paragraph(text string, with style) {
	s.flow(left, s.wrap(text, with, textWidth), with)
}

func (s *sheets) letterhead() {
	const head, gap, labelWidth = 17.0, 8.0, 27.0
	var end float64
	if len(s.offer.Logo) > 0 {
		end = head + s.logo(head)
	} else {
		end = s.block(left, head-1.5, sideColumn-left-gap, s.Sender.Name,
			style{bold, fitted(s.Sender.Name, 17), s.accent.readable()})
	}
	sender := s.block(sideColumn, head, right-sideColumn, s.Sender.Name, style{bold, aside.size, ink})
	sender = s.block(sideColumn, sender, right-sideColumn, s.Sender.Address, aside)

	s.y = max(addressTop, end+gap, sender+gap)
	facts := s.y
	for _, fact := range s.Facts {
		s.text(sideColumn, facts, fact.Label, aside)
		facts = s.block(sideColumn+labelWidth, facts, right-sideColumn-labelWidth, fact.Value,
			style{regular, aside.size, ink}) + 0.5
	}
	page := s.pdf.PageNo()
	s.flow(left, s.wrap(s.Customer, strong, sideColumn-left-2*gap), strong)
	s.flow(left, s.wrap(s.Address, body, sideColumn-left-2*gap), body)
	if s.pdf.PageNo() == page {
		s.y = max(s.y, facts)
	}
}

// fitted returns the size for a headline: smaller if it is long.
func fitted(headline string, size float64) float64 {
	if len([]rune(headline)) > 80 {
		return size * 0.7
	}
	return size
}

// logo draws the logo and returns its height.
func (s *sheets) logo(y float64) float64 {
	const widest, tallest = 58.0, 18.0
	options := fpdf.ImageOptions{ImageType: "png"}
	image := s.pdf.RegisterImageOptionsReader("logo", options, bytes.NewReader(s.offer.Logo))
	if s.pdf.Err() {
		return 0
	}
	scale := min(widest/image.Width(), tallest/image.Height())
	s.pdf.ImageOptions("logo", left, y, image.Width()*scale, image.Height()*scale, false, options, 0, "")
	return image.Height() * scale
}

func (s *sheets) opening() {
	s.y += 12
	s.room(25)
	s.paragraph(s.Kind, style{bold, 10, s.accent.readable()})
	s.paragraph(s.Title, style{bold, fitted(s.Title, 19), ink})
}

// feet come last, when the number of pages is known.
func (s *sheets) feet() {
	y, pages := s.bottom+7, s.pdf.PageCount()
	for page := 1; page <= pages; page++ {
		s.pdf.SetPage(page)
		// The page goes on in the colour that it ended with, which fpdf no longer knows.
		s.pdf.SetFillColor(0, 0, 0)
		s.rule(left, right, y-2, faint, 0.15)
		for i, line := range s.foot {
			s.text(left, y+float64(i)*fineprint.leading(), line, fineprint)
		}
		s.textBefore(right, y, fmt.Sprintf(s.words.pageOf, page, pages), fineprint)
	}
}
