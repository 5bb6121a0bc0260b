package prose

// claim is a value that a field might have, with the weight of the evidence for it.
type claim[T any] struct {
	value  T
	weight int
}

// strongest returns the value of the heaviest claim. It gives none if that weighs less than least, or if another
// value has as heavy a claim: an empty field is better than a guess.
func strongest[T any](claims []claim[T], least int, same func(a, b T) bool) (value T, found bool) {
	var best *claim[T]
	for i := range claims {
		if best == nil || claims[i].weight > best.weight {
			best = &claims[i]
		}
	}
	if best == nil || best.weight < least {
		return value, false
	}
	for _, other := range claims {
		if other.weight == best.weight && !same(other.value, best.value) {
			return value, false
		}
	}
	return best.value, true
}

func weightIf(condition bool, weight int) int {
	if condition {
		return weight
	}
	return 0
}

// clauseAround returns the words of the clause that holds a byte of a sentence, as far as they stand near it. A label
// such as "Budget:" belongs to what follows it.
func (t *Text) clauseAround(sentence string, at int) []string {
	const farthest = 12 // words
	start, end := 0, len(sentence)
	for _, cut := range clauseEnd.FindAllStringIndex(sentence, -1) {
		if cut[0] > at {
			end = cut[0]
			break
		}
		if sentence[cut[0]] != ':' {
			start = cut[0]
		}
	}
	before, after := t.split(sentence[start:at]), t.split(sentence[at:end])
	return append(before[max(len(before)-farthest, 0):], after[:min(len(after), farthest)]...)
}

// isAbout reports whether a sentence has one of some phrases, or follows a heading or questions that have one.
func (t *Text) isAbout(sentence int, topic phrases) bool {
	const farthest = 2 // sentences
	for i := sentence; i >= max(sentence-farthest, 0); i-- {
		switch s := &t.Sentences[i]; {
		case i < sentence && !s.endsIn('?') && (!s.heading || i < sentence-1):
			return false
		case topic.in(s.Words):
			return true
		}
	}
	return false
}

// submatch returns a group of a regular expression's match, or "" if it took no part.
func submatch(text string, found []int, group int) string {
	return text[max(found[2*group], 0):max(found[2*group+1], 0)]
}
