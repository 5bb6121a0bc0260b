package search

import (
	"slices"
	"strings"

	"precedent/internal/curation"
	"precedent/internal/history"
)

// Typos are looked for among the commonest names only, and in words long enough to tell a typo from another word.
const (
	typoNames   = 15_000
	typoFrom    = 5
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
func (n *Names) CustomerMergers() []Merger { return n.customerMergers() }

func (n *Names) findCustomerMergers() []Merger {
	return n.mergers(n.customers, func(name rankedName) []string {
		return slices.DeleteFunc(strings.Fields(name.words), func(word string) bool { return legalForms[word] })
	}, func(Merger) bool { return true })
}

// JobMergers suggests the job titles that differ only in spacing, accents, a plural or one letter.
// Two titles that occur in one project are different jobs, however alike they read.
func (n *Names) JobMergers() []Merger { return n.jobMergers() }

func (n *Names) findJobMergers() []Merger {
	var projectsOf map[string][]int32
	return n.mergers(n.titles, func(name rankedName) []string {
		return strings.Fields(strings.ReplaceAll(name.words+" ", "s ", " "))
	}, func(merger Merger) bool {
		if projectsOf == nil {
			projectsOf = projectsByTitle(n.listing.projects)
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

// mergers pairs each name with a commoner one whose telling words have the same letters or, after those, nearly the same.
func (n *Names) mergers(names ranking, wordsOf func(rankedName) []string, plausible func(Merger) bool) []Merger {
	var same, near []Merger
	byKey, byVariant := map[string]Spelling{}, map[string]Spelling{}
	for i, name := range names {
		telling := wordsOf(name)
		key, from := strings.Join(telling, ""), Spelling{name.name, name.count}
		if into, ok := byKey[key]; ok && key != "" {
			same = append(same, Merger{from, into})
			continue
		}
		byKey[key] = from
		if i >= typoNames {
			continue
		}
		forms := variants(telling)
		if at := slices.IndexFunc(forms, func(form string) bool { return byVariant[form].Count > 0 }); at >= 0 {
			near = append(near, Merger{from, byVariant[forms[at]]})
			continue
		}
		for _, form := range forms {
			byVariant[form] = from
		}
	}
	var all []Merger
	for _, merger := range append(same, near...) {
		pair := curation.NewPair(merger.From.Name, merger.Into.Name)
		if len(all) < mostMergers && !slices.Contains(n.listing.rules.Distinct, pair) && plausible(merger) {
			all = append(all, merger)
		}
	}
	return all
}

// variants returns the words joined, whole and with one letter missing. Names that share a variant
// are a slip of the finger apart. First letters and numbers stay: Programme 18 is not Programme 180.
func variants(words []string) []string {
	key := strings.Join(words, "")
	if len(key) > longestWord {
		return nil
	}
	forms, start := []string{key}, 0
	for _, word := range words {
		for at := start + 1; at < start+len(word) && len(word) >= typoFrom && !hasDigit(word); at++ {
			forms = append(forms, key[:at]+key[at+1:])
		}
		start += len(word)
	}
	return forms
}
