package document

import "precedent/internal/words"

const (
	cardGap     = 4.0
	cardPadding = 4.0
	badgeHeight = 5.5
)

// card is a choice, wrapped to the width that it has.
type card struct {
	name, details []string
	text          []richLine
}

// cards lays choices out side by side. Names and prices stand at the same height in each.
type cards struct {
	all                    []card
	width                  float64
	name, details, listing float64 // the heights
	total                  style
}

func (s *sheets) layOutCards(choices []Choice) cards {
	const mostLines = 30 // so that a card always fits on a page
	count := float64(len(choices))
	laid := cards{width: (textWidth - (count-1)*cardGap) / count, total: style{bold, 14, ink}}
	inner := laid.width - 2*cardPadding
	for _, choice := range choices {
		c := card{name: s.wrap(choice.Name, large, inner), text: s.wrapRich(choice.Text, fineText, inner)}
		if len(c.text) > mostLines {
			c.text = append(c.text[:mostLines], s.wrapRich(plain("…"), fineText, inner)...)
		}
		for _, detail := range choice.Details {
			c.details = append(c.details, s.wrap(detail, aside, inner)...)
		}
		laid.total.size *= min(1, inner/s.width(choice.Total, laid.total))
		laid.name = max(laid.name, float64(len(c.name))*large.leading())
		laid.details = max(laid.details, float64(len(c.details))*aside.leading())
		laid.listing = max(laid.listing, heightOf(c.text, fineText))
		laid.all = append(laid.all, c)
	}
	return laid
}

func (c cards) height() float64 {
	return badgeHeight + 2*cardPadding + c.name + c.total.leading() + c.details + 5 + c.listing
}

func (s *sheets) choices(choices []Choice) {
	if len(choices) == 0 {
		return
	}
	laid := s.layOutCards(choices)
	s.room(laid.height())
	for i, choice := range choices {
		x := left + float64(i)*(laid.width+cardGap)
		s.cardFrame(x, laid.width, laid.height(), choice.Badge)
		x, y := x+cardPadding, s.y+badgeHeight+cardPadding
		s.lines(x, y, laid.all[i].name, style{bold, large.size, s.accent.readable()})
		y += laid.name
		s.text(x, y, choice.Total, laid.total)
		y += laid.total.leading()
		s.lines(x, y, laid.all[i].details, aside)
		y += laid.details + 2.5
		s.rule(x, x+laid.width-2*cardPadding, y, faint, 0.15)
		y += 2.5
		for _, line := range laid.all[i].text {
			s.richText(x, y, line, fineText)
			y += fineText.leading()
		}
	}
	s.y += laid.height()
}

func (s *sheets) cardFrame(x, width, height float64, badge string) {
	if badge == "" {
		s.stroke(faint, 0.3)
		s.pdf.Rect(x, s.y+badgeHeight, width, height-badgeHeight, "D")
		return
	}
	with := style{bold, aside.size, white}
	s.fill(x, s.y, width, badgeHeight, s.accent.readable())
	s.text(x+cardPadding, s.y+(badgeHeight-with.leading())/2, badge, with)
	s.stroke(s.accent.readable(), 0.3)
	s.pdf.Rect(x, s.y, width, height, "D")
}

const toSign, tickRow = 13.0, 6.0

func (s *sheets) acceptanceHeight() float64 {
	return 2*aside.leading() + float64(len(s.offer.Quote.Variants))*tickRow + toSign + 1
}

// acceptance is where the customer ticks a variant and signs.
func (s *sheets) acceptance() {
	const gap = 12.0
	variants := s.offer.Quote.Variants
	s.heading(s.words.acceptance, s.acceptanceHeight())
	s.paragraph(words.If(len(variants) > 0, s.words.acceptanceOfVariant, s.words.acceptanceText), fineText)
	for _, variant := range variants {
		s.y += tickRow - body.leading()
		s.tickBox(left, s.y)
		s.flow(left+6, []string{s.printable(variant.Name + " · " + s.Money(variant.Quote.Total))}, body)
	}
	s.y += toSign
	width := (textWidth - gap) / 2
	for i, label := range []string{s.words.placeAndDate, s.words.signature} {
		x := left + float64(i)*(width+gap)
		s.rule(x, x+width, s.y, muted, 0.15)
		s.text(x, s.y+1, label, fineprint)
	}
}
