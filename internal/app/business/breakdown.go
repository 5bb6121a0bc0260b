package business

import (
	"cmp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/words"
)

// charted is how many groups a chart names.
const charted = 8

// breakdown splits a figure into groups, such as its customers.
type breakdown struct {
	all    figures
	whole  *Figure
	by     string // "customer"
	groups map[string]*Figure
}

func (all figures) split(whole *Figure, by string) *breakdown {
	return &breakdown{all, whole, by, map[string]*Figure{}}
}

func (b *breakdown) key(rest string) Key { return b.whole.Key + Key("/"+b.by+rest) }

// add puts a row into the group of a name, however that is spelt.
func (b *breakdown) add(name string, row Row) {
	if b.groups[name] == nil {
		b.groups[name] = b.all.of(b.whole.Kind, b.key("/"+history.Fold(name)), name, b.whole.Title+": "+name)
	}
	group := b.groups[name]
	if last := len(group.Rows) - 1; last >= 0 && group.Rows[last].Subject == row.Subject {
		group.Rows[last].add(row.Values)
		group.Values.add(row.Values)
		return
	}
	group.add(row)
}

// chart returns the groups with the most hours.
func (b *breakdown) chart() Chart {
	var top []*Figure
	for _, group := range b.groups {
		top = append(top, group)
	}
	slices.SortFunc(top, func(a, b *Figure) int { return cmp.Or(cmp.Compare(b.Hours, a.Hours), cmp.Compare(a.Key, b.Key)) })
	if top = slices.Compact(top); len(top) <= charted {
		return Chart{Groups: top}
	}
	name := words.Count(len(top)-charted, "other "+b.by)
	rest := b.all.of(b.whole.Kind, b.key("-rest"), name, b.whole.Title+": "+name)
	places := map[*Subject]int{}
	for _, group := range top[charted:] {
		for _, row := range group.Rows {
			if i, found := places[row.Subject]; found {
				rest.Rows[i].add(row.Values)
				rest.Values.add(row.Values)
			} else {
				places[row.Subject] = len(rest.Rows)
				rest.add(row)
			}
		}
	}
	return Chart{top[:charted], rest}
}

// Chart is the largest groups of a figure. With Rest, they add up to it.
type Chart struct {
	Groups []*Figure
	Rest   *Figure // nil if there are no others
}
