package importer

import (
	"regexp"
	"slices"
	"strings"

	"precedent/internal/sheet"
	"precedent/internal/source"
)

// Fact is a label and its value outside the table's columns, as in "Customer: Acme".
type Fact struct {
	Label, Value string
	role         Role
	line         int
}

// These roles are only a line's. They give way to a line for the project, and to one for the date.
const (
	subject   Role = "subject"
	otherDate Role = "other_date"
)

// LineRoles are the roles that a line can have in the place of a column.
var LineRoles = []Role{Project, Code, Customer, Date, Finished, Status}

var (
	// runIn finds a value that follows its label without a colon: "Quote no. 17", "Prepared for Acme".
	runIn     = regexp.MustCompile(`^(?i)(\pL+[ -](?:no\.|nr\.|n°|#|(?:no|nr|number|for|für) )) *(\S.*)$`)
	keyEnding = regexp.MustCompile(`s?[ .-]*(no|nr|n°|number|nummer|#|id|ref)$`)
)

// findFacts reads the lines above the header, and those that begin a further block of rows below it.
func (t *table) findFacts() {
	if t.Format.Name != otherFormat {
		return
	}
	above := map[string]bool{} // the labels
	for _, row := range t.sheet.Rows[:t.headerRow] {
		facts, _ := t.factsIn(row, nil)
		for _, fact := range facts {
			t.Facts, above[fact.Label] = append(t.Facts, fact), true
		}
	}
	for _, row := range t.shared {
		facts, _ := t.factsIn(row, nil)
		for _, fact := range facts {
			if row.Line < t.sheet.Rows[t.headerRow].Line && fact.role != "" && t.LineFor(fact.role) == nil {
				t.Facts = append(t.Facts, fact)
			}
		}
	}
	for i, row := range t.rows {
		first := row.Cell(firstFilled(row))
		if first[0] <= '9' || !above[first] && !strings.Contains(first, ":") {
			continue
		}
		// A job may be called "Customer: approval" too, but then it has hours or other cells.
		facts, whole := t.factsIn(row, above)
		if !whole || !above[facts[0].Label] && (facts[0].role == "" || facts[0].role == otherDate || t.offers) {
			continue
		}
		isBooked := func(role Role) bool { return sheet.IsDuration(t.raw(row, role)) }
		if above[facts[0].Label] && strings.HasSuffix(first, ":") || !slices.ContainsFunc(hourRoles, isBooked) {
			t.factsAt[i] = facts
		}
	}
}

// factsIn pairs a row's labels with their values, and reports whether that leaves no cell over.
// Without a colon, a label must be a known one, or the row a single pair.
func (t *table) factsIn(row sheet.Row, known map[string]bool) (facts []Fact, whole bool) {
	cells := slices.DeleteFunc(row.Cells(), func(cell string) bool { return cell == "" })
	// Right above the header, two cells are more likely its upper row.
	isPair := len(cells) == 2 && row.Line != t.sheet.Rows[t.headerRow].Line-1
	whole = true
	for i := 0; i < len(cells); i++ {
		name, value, marked := strings.Cut(cells[i], ":")
		if found := runIn.FindStringSubmatch(cells[i]); !marked && found != nil {
			name, value, marked = found[1], found[2], true
		}
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if value == "" && i+1 < len(cells) && !t.isLabel(cells[i+1]) {
			role := t.roleOfLine(name, cells[i+1])
			if marked || isPair || known[name] || role != "" && (role != otherDate || sheet.IsLabel(name)) {
				i++
				value = cells[i]
			}
		}
		if !sheet.IsLabel(name) || value == "" && !marked {
			whole = false
			continue
		}
		facts = append(facts, Fact{name, value, t.roleOfLine(name, value), row.Line})
	}
	return facts, whole
}

// isLabel reports whether a cell names what follows it or stands below it, and so is no value.
func (t *table) isLabel(cell string) bool {
	name := label(cell)
	return strings.HasSuffix(cell, ":") || t.namesHoursColumn(name) ||
		slices.ContainsFunc(LineRoles, func(role Role) bool { return t.Format.labels(role, name) })
}

// roleOfLine judges a line by its value as well as its label. A column outweighs it.
func (t *table) roleOfLine(text, value string) Role {
	name := label(text)
	isDate := sheet.IsDate(value) && !sheet.IsDuration(value) // a postcode is a day to Excel
	named := t.Format.labels
	open := func(role Role) bool { return !t.has(role) && !t.isChosen(role) }
	for _, role := range LineRoles {
		if chosen := t.options.Columns[role]; chosen != "" && label(chosen) == name && !t.has(role) {
			return role
		}
	}
	var role, column Role
	switch numbered := keyEnding.ReplaceAllString(name, ""); {
	case named(Code, name), numbered != name && named(Project, numbered):
		role, column = Code, Code
	case named(Project, name):
		role, column = Project, Project
	case named(subject, name):
		role, column = subject, Project
	case named(Customer, name):
		role, column = Customer, Customer
	case named(Date, name) && (sheet.IsDate(value) || isYear(value)):
		role, column = Date, Date
	case named(Finished, name) && isDate:
		role, column = Finished, Finished
	case (named(Finished, name) || named(Status, name)) && stateOf(value) != source.Unstated:
		role, column = Status, Status
	case isDate && !vocabulary().Key.MatchString(name):
		role, column = otherDate, Date
	}
	if !open(column) || (column == Project || column == Code) && t.hasProjects() {
		return ""
	}
	return role
}

// isChosen reports whether the user has named one of the sheet's lines for a role.
func (t *table) isChosen(role Role) bool {
	name, chosen := t.options.Columns[role]
	return chosen && name != "" && slices.ContainsFunc(t.sheet.Rows[:t.headerRow], func(row sheet.Row) bool {
		return slices.ContainsFunc(row.Cells(), func(cell string) bool { return strings.HasPrefix(label(cell), label(name)) })
	})
}

// Line returns the fact with a label, in any letter case, or nil.
func (r *Report) Line(name string) *Fact {
	i := slices.IndexFunc(r.Facts, func(fact Fact) bool { return label(fact.Label) == label(name) })
	if i < 0 {
		return nil
	}
	return &r.Facts[i]
}

// LineFor returns the line above the table that fills a role, or nil.
func (r *Report) LineFor(role Role) *Fact {
	for _, wanted := range []Role{role, map[Role]Role{Project: subject, Date: otherDate}[role]} {
		fills := func(fact Fact) bool { return wanted != "" && fact.role == wanted && fact.Value != "" }
		if i := slices.IndexFunc(r.Facts, fills); i >= 0 {
			return &r.Facts[i]
		}
	}
	return nil
}
