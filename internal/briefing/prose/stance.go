package prose

import "slices"

// Stance is what the writer wants done about the things in a clause.
type Stance uint8

// The stances.
const (
	Mentioned  Stance = iota // nothing says either way
	Wanted                   // it is asked for
	NiceToHave               // it is asked for, if it can be had
	Negated                  // it is denied or said to exist, which mostly rules it out, but may be a complaint
	Refused                  // it is not wanted, not now, or done by someone else
	Background               // it tells of the past
)

// Asks reports whether the things in such a clause may be taken as asked for.
func (s Stance) Asks() bool { return s <= NiceToHave }

// RulesOut reports whether they may be taken as not wanted.
func (s Stance) RulesOut() bool { return s == Negated || s == Refused }

// judgeClause returns a clause with its stance, in two parts if it wants one thing without another.
func judgeClause(c Clause) []Clause {
	words := c.Words
	found := without.find(words)
	if len(found) > 0 && len(negations.find(words)) > len(found) && plainWithout.in(words) {
		c.Stance = Wanted // "it won't do without subtitles"
		return []Clause{c}
	}
	if len(found) > 0 && found[0].first > 0 && !notRefusals.in(words) {
		first, second := c, c
		first.Words, second.Words, second.Turns = words[:found[0].first], words[found[0].first:], true
		return append(judgeClause(first), judgeClause(second)...)
	}
	c.Stance = stanceOf(words)
	return []Clause{c}
}

func stanceOf(words []string) Stance {
	negated := negations.in(words)
	switch {
	case (options.in(words) || wouldBeNice(words)) && !later.in(words):
		return NiceToHave
	case negatedWishes.in(words):
		return Wanted
	case refusals.in(words), leavesOut(words), apart.in(words) && !itemising.in(words):
		return Refused
	case negated && notRefusals.in(words):
		return Mentioned
	case negated && wishes.in(words):
		return Refused
	case negated && !past.in(words):
		return Negated
	case doesItself(words), later.in(words) && !abilities.in(words):
		return Refused
	case wishes.in(words), apart.in(words):
		return Wanted
	case possessions.in(words) && !faults.in(words), otherParties.in(words) && takesOver.in(words):
		return Negated
	case past.in(words):
		return Background
	}
	return Mentioned
}

// leavesOut finds a verb whose particle comes after its object, as in "leave the photos out" and "fällt also weg".
func leavesOut(words []string) bool {
	verbs := leaving.find(words)
	return len(verbs) > 0 && away.in(words[verbs[0].end:])
}

// wouldBeNice finds the German wish that has the thing in its middle, as in "da wären zwei Plakate schön".
func wouldBeNice(words []string) bool {
	return wouldBe.in(words) && nice.in(words[len(words)-1:])
}

// HasSubject reports whether some words make a statement of their own, and do not only name a thing.
func HasSubject(words []string) bool { return subjects.in(words) }

// doesItself tells "we write the texts ourselves" from "we want to be able to change the texts ourselves".
func doesItself(words []string) bool {
	return supplies.in(words) || themselves.in(words) && !abilities.in(words)
}

func (s *Sentence) has(stances ...Stance) bool {
	return slices.ContainsFunc(s.Clauses, func(c Clause) bool { return slices.Contains(stances, c.Stance) })
}

// settle gives a stance to the clauses that have none.
func (s *Sentence) settle(stance Stance) {
	for i := range s.Clauses {
		if s.Clauses[i].Stance == Mentioned {
			s.Clauses[i].Stance = stance
		}
	}
}

// judgeClauses judges each clause by the lists of phrases, and those that say nothing by the others.
func judgeClauses(s *Sentence) {
	var judged []Clause
	for _, clause := range s.Clauses {
		judged = append(judged, judgeClause(clause)...)
	}
	s.Clauses = judged
	for i, clause := range judged {
		if clause.Stance.RulesOut() || clause.Stance == NiceToHave {
			spread(judged, i)
		}
	}
	turns := slices.ContainsFunc(judged[min(1, len(judged)):], func(c Clause) bool { return c.Turns })
	if s.has(Wanted) {
		s.settle(Wanted)
	} else if s.has(Refused) && !turns {
		s.settle(Negated)
	}
}

// isBareName reports whether a clause only names a thing.
func (c *Clause) isBareName() bool {
	const longestName = 5 // words
	return c.Stance == Mentioned && len(c.Words) <= longestName && !subjects.in(c.Words)
}

// spread passes a clause's stance on to the bare names beside it, as in "no shop, blog or forum" and "texts, photos
// and logo come from us", and to the clause that it speaks of, as in "as for training, we do that ourselves".
func spread(clauses []Clause, from int) {
	stance, words := clauses[from].Stance, clauses[from].Words
	for i := from + 1; i < len(clauses) && !clauses[i].Turns && clauses[i].isBareName(); i++ {
		clauses[i].Stance = stance
	}
	refers := pronouns.in(words) || len(words) <= 3 && !negations.begins(words) || refusals.begins(words)
	if !refers && (negations.begins(words) || clauses[from].Turns) {
		return
	}
	for i := from - 1; i >= 0 && (clauses[i].isBareName() || refers && clauses[i].Stance == Mentioned); i-- {
		clauses[i].Stance = stance
	}
}
