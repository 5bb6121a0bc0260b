package importer

import (
	"cmp"

	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
)

// place finds a row's project, and fills in what a hand-kept sheet writes only once.
func (r *rowReader) place(cells sheet.Row, row *Row) {
	named := r.namesProject(cells)
	if continues := r.byHand() && !named && r.aboveNamed; continues {
		row.Heading = r.above.Heading
		if r.stateOnce {
			row.State, row.Finished = r.above.State, r.above.Finished
		}
	} else if parent, known := r.projectByTitle[r.raw(cells, Parent)]; known && !named {
		row.Heading = parent // Asana names no project for a sub-task
	} else {
		row.Heading = r.heading(cells, named)
	}
	if r.projectByTitle != nil && row.Title != "" {
		r.projectByTitle[row.Title] = row.Heading
	}
	r.preamble.apply(row)
	if r.byHand() && row.Date.IsZero() && (row.Heading == r.above.Heading || r.Shape == TimeEntries) {
		row.Date = r.above.Date
	}
	r.describe(cells, &r.part.Headings[row.Heading])
	r.above, r.aboveNamed = *row, r.aboveNamed || named
}

func (r *rowReader) heading(cells sheet.Row, named bool) int32 {
	h := source.Heading{Code: r.text(cells, Code), Name: r.text(cells, Project), Customer: r.text(cells, Customer)}
	h.Customer = cmp.Or(h.Customer, r.preamble.project.Customer)
	if pattern := r.Format.CodePattern; pattern != nil {
		if found := pattern.FindStringSubmatch(h.Code); found != nil {
			h.Code = r.clean(found[1])
		}
	}
	if folder := r.text(cells, Folder); folder != "" && folder != "hidden" { // ClickUp's word for no folder
		h.Name = folder + " / " + h.Name
	}
	if r.has(Space) && r.namesakes[r.listOf(cells)] {
		h.Name = r.text(cells, Space) + " / " + h.Name
	}
	switch {
	case named && r.part.Source.Keyed:
		h.Code = cmp.Or(h.Code, h.Name)
	case named:
	case r.part.Source.Keyed:
		r.refuse(cells, r.first(Code), "names no project")
	case r.hasProjects():
		h.Name = cmp.Or(r.options.Own.Project, noProject)
	default:
		h.Code, h.Name = r.preamble.project.Code, cmp.Or(r.options.Own.Project, r.preamble.project.Name, r.unnamed)
	}
	name := [3]string{h.Code}
	if !r.part.Source.Keyed {
		name = [3]string{r.fold(h.Code), r.fold(h.Name), r.fold(h.Customer)}
	}
	if above := r.above.Heading; r.byHand() && named && h.Customer == "" && r.aboveNamed && r.part.Headings[above].Name == h.Name && r.part.Headings[above].Code == h.Code {
		return above
	}
	index, known := r.headings[name]
	if !known {
		index = int32(len(r.part.Headings))
		r.headings[name], r.part.Headings = index, append(r.part.Headings, h)
	}
	return index
}

// describe takes each fact about a project from the first row that has it.
func (r *rowReader) describe(cells sheet.Row, h *source.Heading) {
	fill := func(fact *string, role Role) {
		if *fact == "" {
			*fact = r.text(cells, role)
		}
	}
	fill(&h.Name, Project)
	fill(&h.Customer, Customer)
	fill(&h.Contact, Contact)
	fill(&h.Lead, Lead)
	fill(&h.Lesson, Lesson)
	if size, err := r.size.read(cells); err != nil {
		r.refuseHours(cells, r.size, err)
	} else if size.Positive() {
		h.Size = h.Size.Or(size)
	}
	if len(h.Attributes) == len(r.Attributes) {
		return
	}
	stated := history.AttributeNames(h.Attributes)
	for _, column := range r.Attributes {
		if cell := cells.Cell(column); cell != "" && !stated[r.Header[column]] {
			h.Attributes = append(h.Attributes, history.Attribute{Name: r.Header[column], Value: r.clean(cell)})
		}
	}
}

// list is a project as a tool with spaces and folders names it.
type list struct{ folder, name string }

func (t *table) listOf(cells sheet.Row) list {
	return list{t.raw(cells, Folder), t.raw(cells, Project)}
}

// findNamesakes returns the lists whose name occurs in several spaces.
func (t *table) findNamesakes() map[list]bool {
	spaces, namesakes := map[list]string{}, map[list]bool{}
	for i := 0; t.has(Space) && i < len(t.rows); i++ {
		name, space := t.listOf(t.rows[i]), t.raw(t.rows[i], Space)
		if spaces[name] = cmp.Or(spaces[name], space); space != "" && spaces[name] != space {
			namesakes[name] = true
		}
	}
	return namesakes
}
