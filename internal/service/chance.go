package service

import "slices"

// ByChance reports whether a title that is partly like the column's title of this number may be so by chance.
// It may if they share only figures, or one word that is small in a title of words new to the column, or
// one stem of two different words: "Wedding" is no "Wed".
func (t *Titles) ByChance(a *Wording, number int32) bool {
	var shared []int32
	for term := range Distinct(t.Terms(number)) {
		if !t.figure[term] && slices.Contains(a.Terms, term) {
			shared = append(shared, term)
		}
	}
	if len(shared) != 1 {
		return len(shared) == 0
	}
	if t.UnseenShare(&a.Title) > 0.5 {
		return true
	}
	const stemLetters = 3 // synonyms and the parts of compounds begin differently
	ours, theirs := t.wordWith(a.Text, shared[0]), t.wordWith(t.Spelling(number), shared[0])
	return ours != theirs && min(len(ours), len(theirs)) >= stemLetters && ours[:stemLetters] == theirs[:stemLetters]
}

// wordWith returns the word of a text that has a term, in the singular, or "" if no single word has it.
func (t *Titles) wordWith(text string, term int32) string {
	for _, word := range t.analyzer.Words(text) {
		for _, known := range t.analyzer.Terms(word) {
			if number, found := t.vocabulary[known]; found && number == term {
				return singular([]string{word})[0]
			}
		}
	}
	return ""
}
