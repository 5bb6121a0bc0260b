package briefing

import (
	"slices"
	"strings"

	"precedent/data/catalogue"
)

// kind returns the starter catalogue's kind of project that the text names, and whose usual services fit it best.
func (d *drafting) kind() (kind int, named bool) {
	const leastFit = 0.3
	best := leastFit
	for k, weight := range d.kinds {
		if fit := weight * d.shareOfUsual(k); fit > best {
			kind, named, best = k, true, fit
		}
	}
	return kind, named
}

// shareOfUsual is the share of a kind's usual services that the text asks for or the similar projects had. Without
// such projects, half of it is taken on trust.
func (d *drafting) shareOfUsual(kind int) float64 {
	sum := 0.0
	for _, s := range d.usual[kind] {
		switch m := d.found[s]; {
		case m != nil && m.clause.Stance.Asks():
			sum++
		case len(d.similar) < fewestSimilar:
			sum += 0.5
		default:
			sum += d.share(s)
		}
	}
	return sum / float64(max(len(d.usual[kind]), 1))
}

// title is the longest title of a similar project that the text has too, without its years and proper names. Failing
// that it is the kind of project, or the mail's subject if that has a word of such titles: many a subject is left over
// from another matter.
func (d *drafting) title() string {
	said, title := d.titleTerms(), ""
	isSaid := func(term string) bool {
		return slices.ContainsFunc(said, func(t weightedTerm) bool { return t.term == term && t.weight > 0 })
	}
	for _, p := range d.similar {
		general := d.generalTitle(d.projects[p].Title)
		terms := d.vocabulary.termsOf(general)
		if len(terms) > 0 && len(general) > len(title) && len(slices.DeleteFunc(terms, isSaid)) == 0 {
			title = general
		}
	}
	if kind, named := d.kind(); title == "" && named {
		return catalogue.Kinds()[kind].Name.In(d.text.Language)
	}
	if title == "" && slices.ContainsFunc(d.vocabulary.termsOf(d.text.Subject), d.inSimilarTitle) {
		return d.text.Subject
	}
	return title
}

func (d *drafting) inSimilarTitle(term string) bool {
	return slices.ContainsFunc(d.similar, func(p int32) bool {
		_, found := slices.BinarySearch(d.byTitleTerm[term], p)
		return found
	})
}

// generalTitle cuts a project's title before the first word that no other project has.
func (r *Reader) generalTitle(title string) string {
	words := strings.Fields(title)
	end := 0
	for i, word := range words {
		terms := r.vocabulary.termsOf(word)
		if slices.ContainsFunc(terms, func(term string) bool { return len(r.byTitleTerm[term]) < 3 }) {
			break
		}
		if len(terms) > 0 {
			end = i + 1
		}
	}
	return strings.Join(words[:end], " ")
}
