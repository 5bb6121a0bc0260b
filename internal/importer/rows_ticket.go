package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
)

// ticketReader reads what a tracker says about a row's ticket.
type ticketReader struct {
	*table
	lines     map[string]int // where each ID was first seen
	twins     map[string]int
	ancestors []string // of the current row of a tree, by depth
}

func newTicketReader(t *table) ticketReader {
	return ticketReader{table: t, lines: map[string]int{}, twins: map[string]int{}}
}

// ofJob returns a row's ticket, or nil if an earlier row was the same ticket.
func (r *ticketReader) ofJob(cells sheet.Row, row *Row, project *source.Heading) *source.Ticket {
	ticket := r.describe(cells, row, project)
	if ticket.ID == "" {
		name := history.Fold(cmp.Or(project.Code, project.Name) + "/" + row.Title)
		r.twins[name]++
		ticket.ID, ticket.Unnumbered = name+"/"+strconv.Itoa(r.twins[name]), true
	}
	if line, seen := r.lines[ticket.ID]; seen {
		r.skip(cells, "repeats the ticket of line "+strconv.Itoa(line))
		return nil
	}
	r.lines[ticket.ID] = cells.Line
	row.Title = cmp.Or(row.Title, r.text(cells, ID), history.OtherWork)
	if depth := slices.IndexFunc(r.Columns[Job], func(column int) bool { return cells.Cell(column) != "" }); r.Format.Tree && depth >= 0 {
		r.ancestors = append(r.ancestors[:min(depth, len(r.ancestors))], ticket.ID)
		if len(r.ancestors) > 1 {
			ticket.Parent = cmp.Or(ticket.Parent, r.ancestors[len(r.ancestors)-2])
		}
	}
	return ticket
}

// ofEntry returns the ticket that a time entry is booked on, or nil.
func (r *ticketReader) ofEntry(cells sheet.Row, row *Row, project *source.Heading) *source.Ticket {
	ticket := r.describe(cells, row, project)
	if ticket.ID == "" {
		row.Type = cmp.Or(r.text(cells, Activity), row.Type)
		return nil
	}
	return ticket
}

// id reads a ticket's number. A program that has passed the file through a column of floats writes 17 as 17.0.
func (r *ticketReader) id(cells sheet.Row, role Role) string {
	text := r.text(cells, role)
	if whole, cut := strings.CutSuffix(text, ".0"); cut && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return text
}

func (r *ticketReader) describe(cells sheet.Row, row *Row, project *source.Heading) *source.Ticket {
	ticket := &source.Ticket{
		ID: r.id(cells, ID), Number: r.id(cells, Number), Parent: r.id(cells, Parent),
		ParentTitle: r.text(cells, ParentTitle),
		Epic:        r.id(cells, Epic), Version: r.text(cells, Version), Component: r.text(cells, Component),
	}
	ticket.Updated, _ = r.updated.read(cells) // it only orders two exports of one ticket, which can do without
	if r.Format.References {
		if found := reference.FindStringSubmatch(ticket.ID); found != nil {
			ticket.ID, row.Type, row.Title = found[2], cmp.Or(row.Type, found[1]), cmp.Or(found[3], ticket.ID)
		}
		if found := parentReference.FindStringSubmatch(ticket.Parent); found != nil {
			ticket.Parent, ticket.ParentTitle = cmp.Or(found[1], found[2]), cmp.Or(ticket.ParentTitle, found[3])
		}
	}
	if r.Format.IDsPerProject && ticket.ID != "" {
		ticket.ID = project.Code + "#" + ticket.ID
	}
	ticket.ID = cmp.Or(ticket.ID, ticket.Number)
	return ticket
}
