package prose

import "strings"

// phrases are runs of words to look for, in lower case and without accents.
type phrases struct {
	byFirst map[string][][]string
	open    [][]string // those whose first word has a *
}

// parse reads phrases that are separated by | or line breaks. A * stands for any beginning or end of a word,
// and an apostrophe is a space, as in "don t".
func parse(list string) phrases {
	p := phrases{byFirst: map[string][][]string{}}
	for phrase := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == '|' || r == '\n' }) {
		switch words := strings.Fields(phrase); {
		case len(words) == 0:
		case strings.Contains(words[0], "*"):
			p.open = append(p.open, words)
		default:
			p.byFirst[words[0]] = append(p.byFirst[words[0]], words)
		}
	}
	return p
}

// run is the words from first up to, but without, end.
type run struct{ first, end int }

// find returns the longest phrase that begins at each word.
func (p phrases) find(words []string) []run {
	var found []run
	for i, word := range words {
		if length := max(longest(p.byFirst[word], words[i:]), longest(p.open, words[i:])); length > 0 {
			found = append(found, run{i, i + length})
		}
	}
	return found
}

func (p phrases) in(words []string) bool { return len(p.find(words)) > 0 }

// begins reports whether the words begin with one of the phrases.
func (p phrases) begins(words []string) bool {
	found := p.find(words)
	return len(found) > 0 && found[0].first == 0
}

func longest(candidates [][]string, words []string) (length int) {
	for _, phrase := range candidates {
		if len(phrase) > length && startsWith(words, phrase) {
			length = len(phrase)
		}
	}
	return length
}

func startsWith(words, phrase []string) bool {
	if len(phrase) > len(words) {
		return false
	}
	for i, wanted := range phrase {
		if !fits(words[i], wanted) {
			return false
		}
	}
	return true
}

func fits(word, wanted string) bool {
	switch last := len(wanted) - 1; {
	case wanted[last] == '*':
		return strings.HasPrefix(word, wanted[:last])
	case wanted[0] == '*':
		return strings.HasSuffix(word, wanted[1:])
	}
	return word == wanted
}
