package search

import (
	"slices"
	"strings"

	"precedent/internal/history"
)

// Typos are looked for among the commonest names only, in those long enough to tell a typo from another name.
const (
	typoNames   = 15_000
	typoFrom    = 7
	mostMergers = 500
)

// Spelling is a name, with the number of projects or jobs that have it.
type Spelling struct {
	Name  string
	Count int
}

// Merger suggests that a spelling is the same as a commoner one.
type Merger struct{ From, Into Spelling }

var legalForms = wordSet("ag bv co company corp gmbh inc kg limited llc ltd plc sa sarl sas")

// CustomerMergers suggests the customers that differ only in spacing, accents, legal form or one letter.
func (n *Names) CustomerMergers() []Merger {
	return mergers(n.customers, func(name rankedName) string {
		return strings.Join(slices.DeleteFunc(strings.Fields(name.words), func(word string) bool { return legalForms[word] }), "")
	}, func(Merger) bool { return true })
}

// JobMergers suggests the job titles that differ only in spacing, accents, a plural or one letter.
// Two titles that occur in one project are different jobs, however alike they read.
func (n *Names) JobMergers() []Merger {
	var projectsOf map[string][]int32
	return mergers(n.titles, func(name rankedName) string {
		return strings.ReplaceAll(strings.ReplaceAll(name.words+" ", "s ", " "), " ", "")
	}, func(merger Merger) bool {
		if projectsOf == nil {
			projectsOf = projectsByTitle(n.catalogue.projects)
		}
		return !slices.ContainsFunc(projectsOf[merger.From.Name], func(project int32) bool {
			_, both := slices.BinarySearch(projectsOf[merger.Into.Name], project)
			return both
		})
	})
}

func projectsByTitle(projects []history.Project) map[string][]int32 {
	byTitle := map[string][]int32{}
	for i := range projects {
		for _, job := range projects[i].Jobs {
			byTitle[job.Title] = append(byTitle[job.Title], int32(i))
		}
	}
	return byTitle
}

// mergers pairs each name with a commoner one that has the same key or, after those, nearly the same.
func mergers(names ranking, keyOf func(rankedName) string, plausible func(Merger) bool) []Merger {
	var same, near []Merger
	byKey, byVariant := map[string]Spelling{}, map[string]Spelling{}
	for i, name := range names {
		key, from := keyOf(name), Spelling{name.name, name.count}
		if into, ok := byKey[key]; ok && key != "" {
			same = append(same, Merger{from, into})
			continue
		}
		byKey[key] = from
		if i >= typoNames {
			continue
		}
		forms := variants(key)
		if at := slices.IndexFunc(forms, func(form string) bool { return byVariant[form].Count > 0 }); at >= 0 {
			near = append(near, Merger{from, byVariant[forms[at]]})
			continue
		}
		for _, form := range forms {
			byVariant[form] = from
		}
	}
	all := slices.DeleteFunc(append(same, near...), func(merger Merger) bool { return !plausible(merger) })
	return all[:min(len(all), mostMergers)]
}

// variants returns a key, and the key without each of its letters but the first. Keys that share
// a variant are a slip of the finger apart. Digits stay: Programme 18 is not Programme 180.
func variants(key string) []string {
	if len(key) < typoFrom || len(key) > longestWord {
		return nil
	}
	forms := []string{key}
	for at := 1; at < len(key); at++ {
		if key[at] >= 'a' && key[at] <= 'z' {
			forms = append(forms, key[:at]+key[at+1:])
		}
	}
	return forms
}
