package importer

import (
	"cmp"
	"fmt"
	"slices"

	"precedent/internal/history"
)

// YearApart is the days after which a project's name means another project. It allows for yearly work that
// starts two months earlier than the last time.
const YearApart = 300

// NameInYear names a recurring project by the year in which it begins.
func NameInYear(name string, begun history.Date) string {
	return fmt.Sprintf("%s %d", name, begun.Time().Year())
}

func yearApart(a, b history.Date) bool {
	return !a.IsZero() && !b.IsZero() && max(a, b)-min(a, b) >= YearApart
}

// separateYears makes another project, named with its year, of one without a number that recurs in a sheet of jobs.
// Package reconcile does the same between sheets.
func (p *Part) separateYears() {
	order := make([]int, len(p.Rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.Rows[a].Date, p.Rows[b].Date) })
	last, current := make([]history.Date, len(p.Headings)), map[int32]int32{}
	for _, i := range order {
		row := &p.Rows[i]
		if h := p.Headings[row.Heading]; h.Code == "" && yearApart(last[row.Heading], row.Date) {
			h.Name = NameInYear(h.Name, row.Date)
			current[row.Heading], p.Headings = int32(len(p.Headings)), append(p.Headings, h)
		}
		last[row.Heading], row.Heading = row.Date, cmp.Or(current[row.Heading], row.Heading)
	}
}
