package importer

import (
	"fmt"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// yearApart allows for yearly work that starts two months earlier than the last time.
func yearApart(a, b history.Date) bool {
	const days = 300
	return !a.IsZero() && !b.IsZero() && max(a, b)-min(a, b) >= days
}

// separateYears makes another project, named with its year, of one that recurs in a file's sheets of jobs.
func separateYears(sheets []readSheet) {
	type project struct{ tool, name, customer string }
	days := map[project][]history.Date{}
	eachRow := func(visit func(*Part, *Row, project)) {
		fold := history.Memo(history.Fold)
		for i := range sheets {
			part := &sheets[i].part
			for j := 0; sheets[i].Format.Name == otherFormat && part.Shape == JobRows && j < len(part.Rows); j++ {
				if h := &part.Headings[part.Rows[j].Heading]; h.Code == "" && !part.Rows[j].Date.IsZero() &&
					(sheets[i].has(Project) || sheets[i].projectStated) {
					visit(part, &part.Rows[j], project{part.Source.Tool, fold(h.Name), fold(h.Customer)})
				}
			}
		}
	}
	eachRow(func(_ *Part, row *Row, p project) { days[p] = append(days[p], row.Date) })
	restarts := map[project][]history.Date{}
	for p, dates := range days {
		slices.Sort(dates)
		for i := 1; i < len(dates); i++ {
			if yearApart(dates[i-1], dates[i]) {
				restarts[p] = append(restarts[p], dates[i])
			}
		}
	}
	if len(restarts) == 0 {
		return
	}
	type edition struct {
		part    *Part
		heading int32
		start   history.Date
	}
	headings := map[edition]int32{}
	eachRow(func(part *Part, row *Row, p project) {
		begun, _ := slices.BinarySearch(restarts[p], row.Date+1)
		if begun == 0 {
			return
		}
		key := edition{part, row.Heading, restarts[p][begun-1]}
		if _, known := headings[key]; !known {
			h := part.Headings[row.Heading]
			h.Name = fmt.Sprintf("%s %d", h.Name, key.start.Time().Year())
			headings[key], part.Headings = int32(len(part.Headings)), append(part.Headings, h)
		}
		row.Heading = headings[key]
	})
	for i := range sheets {
		sheets[i].part.dropUnusedHeadings()
	}
}

func (p *Part) dropUnusedHeadings() {
	var used []source.Heading
	moved := map[int32]int32{}
	for i := range p.Rows {
		old := p.Rows[i].Heading
		if _, known := moved[old]; !known {
			moved[old], used = int32(len(used)), append(used, p.Headings[old])
		}
		p.Rows[i].Heading = moved[old]
	}
	p.Headings = used
}
