package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"precedent/internal/history"
	"precedent/internal/table"
	"precedent/internal/words"
)

// NearSpelling is a level of a category that may be another spelling of a commoner one.
type NearSpelling struct {
	table.Respelling
	// FromRows and ToRows count the projects that have each.
	FromRows, ToRows int
}

// Sentence asks whether the two are one.
func (n NearSpelling) Sentence() string {
	return fmt.Sprintf("In %s, is “%s” (%s) the same as “%s” (%s)?",
		n.Column, n.From, words.Count(n.FromRows, "project"), n.To, words.Count(n.ToRows, "project"))
}

// nearSpellings judges levels as the history's customers are judged.
func nearSpellings(t *table.Table) []NearSpelling {
	var found []NearSpelling
	for c, column := range t.Columns {
		if column.Kind != table.Category {
			continue
		}
		counts, order := make([]int, len(column.Levels)), make([]int, len(column.Levels))
		for _, level := range t.Known(c) {
			counts[int(level)-1]++
		}
		for i := range order {
			order[i] = i
		}
		order = slices.DeleteFunc(order, func(level int) bool { return counts[level] == 0 })
		slices.SortStableFunc(order, func(a, b int) int { return counts[b] - counts[a] })
		names := make([][]string, len(order))
		for i, level := range order {
			names[i] = spelled(column.Levels[level])
		}
		readAsAnswers(names)
		for _, m := range history.Misspellings(names) {
			from, to := order[m.Name], order[m.Of]
			respelling := table.Respelling{Column: column.Name, From: column.Levels[from], To: column.Levels[to]}
			found = append(found, NearSpelling{respelling, counts[from], counts[to]})
		}
	}
	return found
}

var (
	yes = []string{"yes", "y", "ja", "j", "oui", "true", "wahr", "x"}
	no  = []string{"no", "n", "nein", "non", "false", "falsch"}
)

// readAsAnswers spells yes and no in one way each, if a column has both. Otherwise Y or N may be a name.
func readAsAnswers(names [][]string) {
	among := func(answers []string) func([]string) bool {
		return func(name []string) bool { return len(name) == 1 && slices.Contains(answers, name[0]) }
	}
	isYes, isNo := among(yes), among(no)
	spelledOut := func(name []string) bool { return (isYes(name) || isNo(name)) && len(name[0]) > 1 }
	if !slices.ContainsFunc(names, isYes) || !slices.ContainsFunc(names, isNo) || !slices.ContainsFunc(names, spelledOut) {
		return
	}
	for i, name := range names {
		if isYes(name) {
			names[i] = yes[:1]
		} else if isNo(name) {
			names[i] = no[:1]
		}
	}
}

// signs keeps apart the levels that differ in them alone: C, C++ and C#, or <10 and >10.
var signs = strings.NewReplacer("+", " plus ", "#", " sharp ", "<", " below ", ">", " above ", "ß", "ss")

// spelled returns a level's words without accents or a legal form. A number has none, since it has no other spelling.
func spelled(level string) []string {
	if !strings.ContainsFunc(level, unicode.IsLetter) {
		return nil
	}
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(signs.Replace(level)))
	return slices.DeleteFunc(history.Words(plain), history.IsLegalForm)
}
