package importer

import (
	"cmp"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// signOf weighs what a row says of itself: a key or a date speaks for work, and a missing title for a sum.
func (y *tally) signOf(i int, project string) sheet.Sign {
	row := y.rows[i]
	first, title, id := row.Cell(firstFilled(row)), y.raw(row, Job), y.raw(row, ID)
	if y.offers && title != "" {
		id = cmp.Or(id, y.raw(row, Code))
	}
	dated := slices.ContainsFunc([]Role{Date, Finished}, func(role Role) bool {
		cell := y.raw(row, role)
		return strings.ContainsAny(cell, "0123456789") && y.label(cell).sign < sheet.Possible
	})
	switch {
	case y.has(Level) && !y.byHand() && i+1 < len(y.rows) && y.levelOf(row) > 0 &&
		y.levelOf(y.rows[i+1]) > y.levelOf(row):
		return sheet.Heading
	case y.Format.GroupPattern != nil && y.sheet.Separator == 0 && y.Format.GroupPattern.MatchString(first) &&
		y.namesOnly(row, first), y.Format.DayColumns && id == "":
		return sheet.Stated
	case id != "" && y.label(id).sign != sheet.Stated:
		return y.unmarked(row, min(y.label(cmp.Or(title, id)).sign, sheet.Section))
	case title == "":
		return y.signOfUntitled(i, dated, project)
	case dated && y.Shape == TimeEntries:
		return sheet.Work
	}
	switch said := y.label(title); {
	case dated && said.sign == sheet.Stated:
		return sheet.Likely
	case dated:
		return y.unmarked(row, min(said.sign, sheet.Section))
	case said.beside != "" && said.beside == history.Fold(project):
		return sheet.Stated
	case said.sign < sheet.Possible && y.label(first).sign == sheet.Stated:
		return sheet.Possible
	default:
		return y.unmarked(row, said.sign)
	}
}

func (y *tally) signOfUntitled(i int, dated bool, project string) sheet.Sign {
	row, said, text := y.rows[i], sheet.Work, ""
	for _, cell := range row.All() {
		if cell != "" && said < sheet.Possible {
			said, text = y.label(cell).sign, cell
		}
	}
	switch {
	case said == sheet.Stated && (!dated || y.namesOnly(row, text)), said >= sheet.Possible && y.has(Job) && !dated:
		return sheet.Stated
	case !dated && (said >= sheet.Possible || y.namesOnly(row, "") && (y.has(Job) || y.has(Project) || y.has(Date))):
		return sheet.Unnamed
	case i > 0 && !dated && y.raw(y.rows[i-1], Job) != "" && y.raw(row, Type) == y.raw(y.rows[i-1], Type) &&
		y.has(Type) && y.raw(row, Person) == "" && cmp.Or(y.projectOf(row), project) == project: // it ends a phase
		return sheet.Unnamed
	case said >= sheet.Possible, y.has(Job) && y.namesOnly(row, y.raw(row, Date)),
		y.has(Job) && !dated && y.raw(row, Type) == "" && cmp.Or(y.projectOf(row), project) == project:
		return sheet.Possible
	case dated && y.Shape == TimeEntries:
		return sheet.Work
	}
	return y.unmarked(row, min(y.label(row.Cell(firstFilled(row))).sign, sheet.Section))
}

// unmarked refines the weak signs. Only a person writes a sum without marking it, so a tool's rows are work.
func (y *tally) unmarked(row sheet.Row, sign sheet.Sign) sheet.Sign {
	lacks := func(role Role) bool { return y.has(role) && y.raw(row, role) == "" }
	switch {
	case sign >= sheet.Possible:
		return sign
	case y.Format.Name != otherFormat:
		return sheet.Work
	case y.has(Job) && strings.EqualFold(y.raw(row, Job), y.raw(row, Project)):
		return sheet.Section
	case slices.ContainsFunc([]Role{Person, Date, Status, Type, ID}, lacks):
		return max(sign, sheet.Bare)
	}
	return sign
}

// doubtFootnotes doubts the rows below a sheet's last total, such as "Over budget" or "Rate", unless they are
// filled in as a job is.
func (y *tally) doubtFootnotes(clues []sheet.Clue) {
	last := len(clues) - 1
	for ; last >= 0 && clues[last].Sign != sheet.Stated; last-- {
		if clues[last].Opens || y.Format.Name != otherFormat || y.raw(y.rows[last], Date) != "" {
			return
		}
	}
	for i := last + 1; last >= 0 && i < len(clues); i++ {
		estimated, actual := y.figures[0][i] > 0, y.figures[1][i] > 0
		isOdd := estimated != actual && y.has(Estimated) && y.has(Actual) ||
			(estimated || actual) && y.Format.NotHours.MatchString(label(y.raw(y.rows[i], Job)))
		if isOdd && y.sums[i].Verdict == sheet.NotASum {
			y.sums[i].Verdict = sheet.Doubtful
		}
	}
}
