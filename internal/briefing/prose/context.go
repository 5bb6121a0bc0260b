package prose

import "slices"

// judge gives each clause its stance: by its own sentence, and then by its heading, its paragraph and its answer.
func judge(sentences []Sentence, learned *classifier) {
	for i := range sentences {
		judgeClauses(&sentences[i])
		learned.review(&sentences[i])
	}
	followHeadings(sentences)
	for first := 0; first < len(sentences); {
		end := first + 1
		for end < len(sentences) && sentences[end].Paragraph == sentences[first].Paragraph {
			end++
		}
		followParagraph(sentences[first:end])
		first = end
	}
	for i := 1; i < len(sentences); i++ {
		referBack(&sentences[i-1], &sentences[i])
	}
}

func followHeadings(sentences []Sentence) {
	under, heading := Mentioned, -1
	for i := range sentences {
		s := &sentences[i]
		if heading >= 0 && !belongsUnder(sentences, heading, i) {
			under, heading = Mentioned, -1
		}
		for c := range s.Clauses {
			if clause := &s.Clauses[c]; under == Refused && !clause.Turns || under == NiceToHave && clause.Stance.Asks() {
				clause.Stance = under
			}
		}
		switch {
		case s.Item && s.heading && opensList(sentences, i) && i+1 < len(sentences) && !sameList(s, &sentences[i+1]):
			s.Item = false // it is a numbered heading
		case under == Wanted, s.Item && under != Background:
			s.settle(Wanted)
		}
		if s.heading && (heading < 0 || opensList(sentences, i)) {
			under, heading = headingStance(s), i
		}
	}
}

// belongsUnder reports whether a sentence is still in the block that follows a heading.
func belongsUnder(sentences []Sentence, heading, i int) bool {
	if i == heading+1 {
		return true
	}
	s, before := &sentences[i], &sentences[i-1]
	if s.heading && opensList(sentences, i) {
		return false
	}
	return s.Paragraph == before.Paragraph && (s.Item || !before.Item) || s.Item && before.Item && !s.heading
}

// opensList tells a heading from a short item of a list.
func opensList(sentences []Sentence, i int) bool {
	s := &sentences[i]
	return s.endsIn(':') || i == 0 || sentences[i-1].Paragraph < s.Paragraph || !s.Item && sentences[i-1].Item
}

func headingStance(s *Sentence) Stance {
	last := s.Clauses[len(s.Clauses)-1]
	if last.Stance.RulesOut() && (s.endsIn(':') || len(s.Words) <= 4 || refusals.in(last.Words)) {
		return Refused
	}
	if backgrounds.in(s.Words) {
		return Background
	}
	return last.Stance
}

// sameList reports whether two items are marked alike, as "2." and "3." are, and "2." and "2.1" are not.
func sameList(a, b *Sentence) bool { return b.Item && len(a.mark) == len(b.mark) }

// followParagraph uses that people say in one place what they do not want, and in ever new words. If a paragraph
// refuses something and asks for nothing, what else it names is likely not wanted either.
func followParagraph(sentences []Sentence) {
	const longest = 4 // sentences
	has := func(stances ...Stance) bool {
		return slices.ContainsFunc(sentences, func(s Sentence) bool { return s.has(stances...) })
	}
	turns := slices.ContainsFunc(sentences, func(s Sentence) bool { return s.Clauses[len(s.Clauses)-1].Turns })
	if len(sentences) <= longest && has(Refused) && !has(Wanted, NiceToHave) && !turns {
		for i := range sentences {
			sentences[i].settle(Negated)
		}
	}
}

// referBack lets "That can wait." and "No thanks." rule out what the sentence before has named or asked.
func referBack(before, s *Sentence) {
	const longest = 8 // words
	first := s.Clauses[0]
	refers := pronouns.begins(first.Words) && len(first.Words) <= longest && first.Stance.RulesOut() &&
		before.Paragraph == s.Paragraph && !before.has(Wanted)
	answers := before.endsIn('?') && !requests.in(before.Words) && len(s.Words) <= longest && s.leansBack() &&
		s.has(Refused, Negated) && !s.has(Wanted)
	if refers || answers {
		for c := range before.Clauses {
			before.Clauses[c].Stance = Refused
		}
	}
}

// leansBack tells "Not for now." and "We do that ourselves." from a sentence that names a thing of its own.
func (s *Sentence) leansBack() bool {
	const longestEllipsis = 4 // words
	return len(s.Clauses[0].Words) <= longestEllipsis || pronouns.in(s.Words)
}

func (s *Sentence) endsIn(sign byte) bool { return s.Text[len(s.Text)-1] == sign }
