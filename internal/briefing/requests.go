package briefing

import (
	"cmp"
	"regexp"
	"slices"

	"precedent/internal/briefing/prose"
)

// mostRequests is how many requests without a job are listed.
const mostRequests = 5

// requests returns the sentences that ask for something which no drafted job covers, the likeliest first.
func (d *drafting) requests() []Request {
	type rated struct {
		Request
		score float64
	}
	asking := map[int]bool{} // the paragraphs that ask for services
	for _, c := range d.clauses {
		if c.Stance == prose.Wanted && c.score > 0 {
			asking[c.sentence.Paragraph] = true
		}
	}
	var all []rated
	rest := d.clauses
	for i := range d.text.Sentences {
		sentence := &d.text.Sentences[i]
		clauses := rest[:len(sentence.Clauses)]
		rest = rest[len(clauses):]
		likeliest := rated{Request: Request{Sentence: sentence}}
		for c := range clauses {
			score, title := d.openness(&clauses[c], clauses, asking[sentence.Paragraph]), ""
			if m := d.newService(&clauses[c]); m != nil && d.found[m.service] == m {
				score, title = 1+m.score, d.titleOf(m.service)
			} else if m != nil && score > 0 {
				score += m.strength / 2 // a word of the trade tells a request from talk
			} else if d.listsMore(&clauses[c]) {
				score = max(score, listedScore)
			}
			if score > likeliest.score {
				likeliest.score, likeliest.Title = score, title
			}
		}
		if likeliest.score > 0 {
			all = append(all, likeliest)
		}
	}
	slices.SortStableFunc(all, func(a, b rated) int { return cmp.Compare(b.score, a.score) })
	var requests []Request
	for _, r := range all[:min(len(all), mostRequests)] {
		requests = append(requests, r.Request)
	}
	return requests
}

// newService returns a clause's best mention of a starter service that the firm has never done, or nil. It does not
// count if its most telling word stands for a drafted job too: a "penetration test" is more than testing.
func (d *drafting) newService(c *clause) *mention {
	if !c.Stance.Asks() {
		return nil
	}
	for i := range c.mentions {
		m := &c.mentions[i]
		drafted := slices.ContainsFunc(c.believed, func(other *mention) bool {
			return d.offers(other.service) && slices.Contains(other.terms, d.phrases.mostSpecific(m.terms))
		})
		if !d.offers(m.service) && !drafted && (d.found[m.service] == nil || d.found[m.service] == m) {
			return m
		}
	}
	return nil
}

// openness is above 0 for a clause that asks for something which the draft may lack. It rises with the words that no
// job or cue has, and falls with how surely the clause, and then its sentence, names a service.
func (d *drafting) openness(c *clause, sentence []clause, amongWishes bool) float64 {
	const least, sure, mostNovel = 0.85, 0.7, 3
	novel := d.novel(c.terms)
	if !c.Stance.Asks() || !c.sentence.AboutWork || c.score >= sure || len(c.terms) < 2 && len(sentence) > 1 {
		return 0
	}
	if len(novel) < mostNovel && (c.score > 0 || d.namesKind(c)) {
		return 0
	}
	score := 0.1*float64(min(len(novel), mostNovel)) + 0.6*(c.Wish-0.5)
	switch {
	case c.Stance != prose.Mentioned && (c.Wishes() || c.sentence.Item && c == &sentence[0]):
		score += 0.9
	case c.Stance != prose.Mentioned, amongWishes:
		score += 0.3
	}
	if amongWishes {
		score += 0.15
	}
	if c.Adds() {
		score += 0.4
	}
	surest := c.score * c.score
	for _, other := range sentence {
		if other.Stance == prose.Refused && !c.Turns {
			return 0
		}
		surest = max(surest, other.score/3)
	}
	return max(score-surest-least, 0)
}

// namesKind reports whether a clause names the project as a whole, as "we need a new website" does.
func (d *drafting) namesKind(c *clause) bool { return len(d.Reader.kinds.find(c.terms, 1)) > 0 }

// listedScore ranks a request that only stands in a row with a job below most that have a sentence to themselves.
const listedScore = 0.3

var conjunction = regexp.MustCompile(`(?i)\s(?:and|und|sowie|et|ainsi que)\s`)

// listsMore reports whether a clause asks for a job and goes on to a thing that no service is about, as "do the
// artwork and get the barcodes registered" does.
func (d *drafting) listsMore(c *clause) bool {
	const leastNovel = 2
	if c.Stance != prose.Wanted || !c.sentence.AboutWork || c.score == 0 {
		return false
	}
	return slices.ContainsFunc(conjunction.Split(c.Text, -1)[1:], func(part string) bool {
		words := d.vocabulary.wordsOf(part)
		terms := d.vocabulary.termsIn(words)
		return !prose.HasSubject(words) && !hasAny(terms, c.used) && len(d.novel(terms)) >= leastNovel
	})
}

// novel returns the terms that no job or cue has.
func (d *drafting) novel(terms []string) []string {
	return slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return d.phrases.byTerm[term] != nil })
}
