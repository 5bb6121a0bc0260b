package search

import (
	"slices"

	"precedent/internal/history"
)

// grouping gathers projects under names that differ in more than case.
type grouping struct {
	groups []group
	byFold map[string]int
}

type group struct {
	name    string // as the newest project spells it
	words   spellings
	members []int32
}

func groupBy(projects []*history.Project, nameOf func(*history.Project) string) grouping {
	g := grouping{byFold: map[string]int{}}
	byName := map[string]int{}
	for place, project := range projects {
		name := nameOf(project)
		if name == "" {
			continue
		}
		number, ok := byName[name]
		if !ok {
			number = g.number(name)
			byName[name] = number
		}
		g.groups[number].members = append(g.groups[number].members, int32(place))
	}
	return g
}

// number returns the index of a name's group, which it adds if there is none.
func (g *grouping) number(name string) int {
	folded := history.Fold(name)
	if _, ok := g.byFold[folded]; !ok {
		g.byFold[folded] = len(g.groups)
		g.groups = append(g.groups, group{name: name, words: spellingsOf(name)})
	}
	return g.byFold[folded]
}

func (g *grouping) find(name string) group {
	if number, ok := g.byFold[history.Fold(name)]; ok {
		return g.groups[number]
	}
	return group{}
}

// matching marks the projects under a name or, while only part of one is typed, under every name that it completes.
func (g *grouping) matching(typed string, projects int) []bool {
	groups := []group{g.find(typed)}
	if starts := wordStarts(typed); groups[0].name == "" && len(starts) > 0 {
		groups = slices.DeleteFunc(slices.Clone(g.groups), func(other group) bool {
			return !other.words.completes(starts)
		})
	}
	marks := make([]bool, projects)
	for _, group := range groups {
		for _, place := range group.members {
			marks[place] = true
		}
	}
	return marks
}
