package service

import (
	"slices"

	"precedent/internal/history"
)

// Misspellings finds the titles that differ from a commoner one only in spacing, accents, a plural or one letter,
// and that the projects do not show to be a different job. Titles come commonest first, and words is Analyzer.Words.
//
// These are for a person to confirm. One letter also parts "Painting" from "Printing", so a typo by itself
// never makes two titles one service.
func Misspellings(titles []string, projects []history.Project, words func(string) []string) []history.Misspelling {
	names := make([][]string, len(titles))
	for i, title := range titles {
		names[i] = singular(words(title))
	}
	found := history.Misspellings(names)
	if len(found) == 0 {
		return nil
	}
	having := projectsByTitle(projects)
	return slices.DeleteFunc(found, func(m history.Misspelling) bool {
		return cooccur(having[history.Fold(titles[m.Name])], having[history.Fold(titles[m.Of])])
	})
}

func projectsByTitle(projects []history.Project) map[string][]int32 {
	having, fold := map[string][]int32{}, history.Memo(history.Fold)
	for p := range int32(len(projects)) {
		for _, job := range projects[p].Jobs {
			if title := fold(job.Title); !endsWith(having[title], p) {
				having[title] = append(having[title], p)
			}
		}
	}
	return having
}
