package importer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// mostHours is more than any one job or entry can have taken.
const mostHours = 1_000_000

var (
	errTooMany = errors.New("too many hours")
	errNoTime  = errors.New("no unit of time")
)

// hoursColumn reads one column of hours.
type hoursColumn struct {
	column int
	sheet.Durations
	own     *regexp.Regexp
	units   int // the column in which each row names its unit, or -1
	respell func(string) string
	plus    []*hoursColumn // further columns whose hours add to its own
}

func (c *hoursColumn) cell(row sheet.Row) string {
	cell := strings.Trim(sheet.Unguard(row.Cell(c.column)), `" `)
	if c.own != nil {
		cell = strings.TrimSpace(c.own.FindStringSubmatch(cell)[1])
	}
	return cell
}

func (c *hoursColumn) read(row sheet.Row) (history.Hours, error) {
	hours, err := c.readOwn(row)
	for _, other := range c.plus {
		more, otherErr := other.readOwn(row)
		hours, err = hours.Plus(more), cmp.Or(err, otherErr)
	}
	return hours, err
}

func (c *hoursColumn) readOwn(row sheet.Row) (history.Hours, error) {
	cell := c.cell(row)
	if sheet.Missing(cell) {
		return history.Hours{}, nil
	}
	if c.respell != nil {
		cell = c.respell(cell)
	}
	durations := c.Durations
	if named := row.Cell(c.units); named != "" {
		if durations.Unit = sheet.UnitIn(named); durations.Unit == sheet.NoUnit {
			return history.Hours{}, errNoTime
		}
	}
	hours, err := durations.Parse(cell)
	if err == nil && math.Abs(hours) > mostHours {
		err = errTooMany
	}
	if err != nil {
		return history.Hours{}, err
	}
	return history.HoursOf(hours), nil
}

// hoursOf returns a role's column with those that are added to it. Each has its own unit.
func (t *table) hoursOf(role Role, chosen sheet.Unit) *hoursColumn {
	c := t.hoursIn(t.first(role), chosen)
	for _, column := range t.summed(role) {
		if column != c.column {
			c.plus = append(c.plus, t.hoursIn(column, chosen))
		}
	}
	return c
}

// hoursIn decides the unit and the decimal mark of a column, from all of it.
func (t *table) hoursIn(column int, chosen sheet.Unit) *hoursColumn {
	c := &hoursColumn{column: column, own: t.Format.OwnPattern, units: -1}
	if column < 0 {
		return c
	}
	c.Week, c.Mark = *cmp.Or(t.Format.Week, &t.week), t.markOf(column)
	c.respell = clockSpelling(t.labels[column])
	stated := cmp.Or(t.statedUnit(column), t.unitBelowHeader(column), t.unitAboveHeader(column))
	if stated == sheet.NoUnit {
		c.units = t.unitColumn()
	}
	if c.Unit = cmp.Or(chosen, stated); c.Unit == sheet.NoUnit && c.units < 0 && c.plausible(t.Format.Unit, t.rows) && !t.hintsAtDays(c) {
		c.Unit = t.Format.Unit
	}
	return c
}

// markOf returns the decimal mark that a column proves or, failing that, the sheet's other columns of hours.
func (t *table) markOf(column int) sheet.Mark {
	mark := cmp.Or(t.options.Decimal, t.sheet.ColumnMark(t.rows, column))
	for _, role := range hourRoles {
		if mark == sheet.NoMark && t.has(role) && t.first(role) != column {
			mark = t.sheet.ColumnMark(t.rows, t.first(role))
		}
	}
	isOwnExport := t.Format.Name == historyFormat && t.sheet.Separator == ','
	if mark == sheet.NoMark && isOwnExport &&
		!slices.ContainsFunc(t.rows, func(row sheet.Row) bool { return strings.Contains(row.Cell(column), ",") }) {
		return sheet.Point
	}
	return mark
}

// plausible reports whether a column's bare numbers can be in the unit that its format usually has.
// Tools change their units, and files are edited: 5400 is no hours, and 1.5 no seconds.
func (c *hoursColumn) plausible(unit sheet.Unit, rows []sheet.Row) bool {
	numbers, small, wholeMinutes, huge := 0, 0, 0, 0
	for _, row := range rows {
		number, err := sheet.ParseNumber(c.cell(row), c.Mark)
		if err != nil || number <= 0 {
			continue
		}
		numbers++
		switch {
		case number < 60:
			small++
		case number >= 900 && math.Mod(number, 60) == 0:
			wholeMinutes++
		case number >= 3600:
			huge++
		}
	}
	if unit == sheet.Hours {
		return 2*(wholeMinutes+huge) <= numbers
	}
	return 2*small <= numbers
}

// refuseHours records why a cell of hours was not read.
func (t *table) refuseHours(row sheet.Row, c *hoursColumn, err error) {
	for _, part := range append([]*hoursColumn{c}, c.plus...) {
		if _, failed := part.readOwn(row); failed != nil {
			c = part
			break
		}
	}
	value, name := c.cell(row), t.Header[c.column]
	switch {
	case errors.Is(err, sheet.ErrAmbiguous):
		t.ask(DecimalOption,
			fmt.Sprintf("line %d, column %q: the number %q can have a decimal mark or grouped thousands, and the column does not settle which", row.Line, name, value))
	case errors.Is(err, sheet.ErrNoUnit):
		option := UnitOption
		if slices.Contains(t.summed(Estimated), c.column) && t.has(Actual) && t.actual.Unit != sheet.NoUnit {
			option = EstimatedUnitOption
		}
		t.ask(option, fmt.Sprintf("line %d, column %q: the file does not say whether %s is in hours or another unit",
			row.Line, name, value))
	case errors.Is(err, errNoTime):
		t.refuse(row, c.units, "is no unit of time")
	case errors.Is(err, errTooMany):
		t.refuse(row, c.column, "is more hours than any job takes")
	case sheet.IsDate(value):
		t.refuse(row, c.column, "is a date, not hours; a spreadsheet may have made it of a number such as 1.5")
	default:
		t.refuse(row, c.column, "cannot be read as hours")
	}
}
