package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// preamble is what lines such as "Customer: Acme" say about the rows below them.
type preamble struct {
	customer string
	date     history.Date
}

// notePreamble reads a line that is no row of the table. A column outweighs what it says.
func (r *rowReader) notePreamble(cells sheet.Row) {
	if r.Format.Name != otherFormat {
		return
	}
	filled := slices.DeleteFunc(slices.Clone(cells.Cells), func(cell string) bool { return cell == "" })
	// Right above the header, two cells without a colon are more likely its upper row.
	isPair := len(filled) == 2 && cells.Line != r.sheet.Rows[r.headerRow].Line-1
	for i, cell := range filled {
		name, value, hasColon := strings.Cut(cell, ":")
		if value = strings.TrimSpace(value); value == "" && i+1 < len(filled) && !strings.HasSuffix(filled[i+1], ":") {
			value = filled[i+1]
		}
		if value != "" && (hasColon || isPair) {
			r.noteFact(cells.Line, label(name), value)
		}
	}
}

func (r *rowReader) noteFact(line int, name, value string) {
	names := func(role Role) bool { return !r.has(role) && slices.Contains(r.Format.Columns[role], name) }
	switch {
	case names(Project) && !r.has(Code):
		r.unnamed, r.projectStated = r.clean(value), true
	case names(Customer):
		r.preamble.customer = r.clean(value)
	case names(Date):
		parsed := r.date.parse(value)
		if r.preamble.date = parsed.day; errors.Is(parsed.err, sheet.ErrAmbiguous) {
			r.ask(DatesOption, fmt.Sprintf("line %d: the date %q can have the day or the month first", line, value))
		}
	}
}
