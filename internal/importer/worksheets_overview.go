package importer

import (
	"cmp"
	"fmt"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// detail is a project as one worksheet lists its jobs.
type detail struct {
	sheet   *readSheet
	heading int32
	hours   Figures
	rows    int
}

// dropProjectTotals takes the rows out of an overview that have the name and the hours of a project in another
// worksheet. What else they say, such as its customer and its date, goes to that project.
func dropProjectTotals(sheets []*readSheet) {
	details := map[string][]detail{}
	for _, s := range sheets {
		own := make([]detail, len(s.part.Headings))
		for _, row := range s.part.Rows {
			if d := own[row.Heading]; row.Title != "" && s.Fault == "" {
				own[row.Heading] = detail{s, row.Heading, d.hours.plus(row.figures()), d.rows + 1}
			}
		}
		for i, d := range own {
			if name := history.Fold(s.part.Headings[i].Label()); d.rows > 0 {
				details[name] = append(details[name], d)
			}
		}
	}
	for _, s := range sheets {
		hasJobs := slices.ContainsFunc(s.part.Rows, func(row Row) bool { return row.Title != "" })
		if s.mayGo() && s.Format.Name == otherFormat && s.Shape == JobRows && (!hasJobs || !s.hasProjects()) {
			s.dropTotalsOf(details)
		}
	}
}

func (s *readSheet) dropTotalsOf(details map[string][]detail) {
	var kept []Row
	var counted Share
	var doubt string
	for _, row := range s.part.Rows {
		h := s.part.Headings[row.Heading]
		namesakes := slices.DeleteFunc(slices.Clone(details[history.Fold(cmp.Or(row.Title, h.Label()))]),
			func(d detail) bool { return d.sheet == s || !d.mayBe(h, &row) })
		i := slices.IndexFunc(namesakes, func(d detail) bool { return d.includes(row.figures()) })
		if i < 0 && row.Title != "" && len(namesakes) > 0 { // as a job, it would count beside that project
			doubt = cmp.Or(doubt, namesakes[0].compare(s, &row))
		}
		if i < 0 {
			kept = append(kept, row)
			counted.add(int(row.line), row.figures())
			continue
		}
		if d := namesakes[i]; !row.figures().within(d.hours, d.rows) {
			d.sheet.Notes = append(d.sheet.Notes, "The jobs count, though "+d.compare(s, &row)+".")
		}
		namesakes[i].describe(h, &row)
		s.Account.Shares[Repeated].add(int(row.line), row.figures())
		s.Skipped.add(int(row.line), func() string {
			return fmt.Sprintf("line %d sums up sheet %q", row.line, namesakes[i].sheet.Sheet)
		})
		s.Examples = slices.DeleteFunc(s.Examples, func(e Example) bool { return e.Line == int(row.line) })
		s.Used--
	}
	if doubt != "" {
		s.askToRead("%s. If this sheet is an overview, leave it out", doubt)
	}
	switch {
	case len(kept) == 0:
		s.passOver("it is an overview, and the other sheets have the same hours job by job")
	case len(kept) < len(s.part.Rows):
		s.Account.Shares[Counted] = counted
		s.part.keep(kept)
	}
}

// mayBe reports whether a row with the project's name could stand for it. A single job is no breakdown of another.
func (d detail) mayBe(h source.Heading, row *Row) bool {
	customer := d.sheet.part.Headings[d.heading].Customer
	return (row.Title == "" || d.rows > 1) &&
		(customer == "" || h.Customer == "" || history.CustomerKey(customer) == history.CustomerKey(h.Customer))
}

// includes reports whether an overview's figures are the project's. With its estimate, the actual hours may lag behind.
func (d detail) includes(f Figures) bool {
	return f.within(d.hours, d.rows) || f.Actual < d.hours.Actual && Figures{Estimated: f.Estimated}.within(d.hours, d.rows)
}

func (d detail) compare(overview *readSheet, row *Row) string {
	return fmt.Sprintf("line %d of sheet %q has %s for %q, whose jobs in sheet %q add up to %s", row.line, overview.Sheet,
		row.figures().text(), d.sheet.part.Headings[d.heading].Label(), d.sheet.Sheet, d.hours.text())
}

// describe fills in what a project's own worksheet leaves open.
func (d detail) describe(h source.Heading, whole *Row) {
	part := &d.sheet.part
	part.Headings[d.heading], part.StandIn = part.Headings[d.heading].Over(h), StandIn{}
	for i := range part.Rows {
		if row := &part.Rows[i]; row.Heading == d.heading && d.sheet.Shape == JobRows {
			row.Date = cmp.Or(row.Date, whole.Date)
			if row.State == source.Unstated {
				row.State, row.Finished = whole.State, whole.Finished
			}
		}
	}
	d.sheet.Undated = d.sheet.Undated && whole.Date.IsZero() && whole.Finished.IsZero()
}

// keep leaves a part with some of its rows, and with their headings alone.
func (p *Part) keep(rows []Row) {
	var headings []source.Heading
	moved := map[int32]int32{}
	for i := range rows {
		old := rows[i].Heading
		if _, known := moved[old]; !known {
			moved[old], headings = int32(len(headings)), append(headings, p.Headings[old])
		}
		rows[i].Heading = moved[old]
	}
	p.Rows, p.Headings = rows, headings
}
