package importer

import (
	"math"
	"strconv"
	"strings"

	"precedent/internal/history"
)

// Fate is what became of hours that stand in a sheet.
type Fate uint8

// The fates. Hours of a row that is given none, and that do not count, stand in another row too.
const (
	Repeated Fate = iota
	Counted
	Total
	LeftOut // in a row that cannot be read or is no work, or an estimate that is a quota or money
)

// Fates lists the fates in the order in which they are shown.
var Fates = []Fate{Counted, Total, Repeated, LeftOut}

func (f Fate) String() string {
	return [...]string{Counted: "counted", Total: "skipped as totals", Repeated: "repeated", LeftOut: "left out"}[f]
}

// Figures are estimated and actual hours.
type Figures struct{ Estimated, Actual float64 }

func (f Figures) plus(g Figures) Figures {
	return Figures{f.Estimated + g.Estimated, f.Actual + g.Actual}
}

func (f Figures) minus(g Figures) Figures {
	return Figures{f.Estimated - g.Estimated, f.Actual - g.Actual}
}

func (f Figures) isZero() bool { return math.Abs(f.Estimated)+math.Abs(f.Actual) < 1e-9 }

// Lines is a run of a sheet's lines.
type Lines struct{ First, Last int }

// Share is the hours of one fate.
type Share struct {
	Figures
	Lines []Lines // the first of them
	More  bool    // there are further lines
}

// Account says what became of every hour in a sheet. Its shares add up to Stated.
// Time entries repeat their job's estimate, so of them only the actual hours are accounted for.
type Account struct {
	Stated Figures
	Shares [LeftOut + 1]Share // by fate
}

// Where lists the share's lines, as in "2–5, 7".
func (s *Share) Where() string {
	runs := make([]string, len(s.Lines))
	for i, run := range s.Lines {
		if runs[i] = strconv.Itoa(run.First); run.Last > run.First {
			runs[i] += "–" + strconv.Itoa(run.Last)
		}
	}
	if s.More {
		runs = append(runs, "and more")
	}
	return strings.Join(runs, ", ")
}

func (s *Share) add(line int, hours Figures) {
	const mostRuns = 40
	if hours.isZero() {
		return
	}
	s.Figures = s.plus(hours)
	switch last := len(s.Lines) - 1; {
	case last >= 0 && s.Lines[last].Last == line-1:
		s.Lines[last].Last = line
	case len(s.Lines) < mostRuns:
		s.Lines = append(s.Lines, Lines{line, line})
	default:
		s.More = true
	}
}

// account sets what each row states against what was kept of it.
func (r *rowReader) account() {
	next, estimated, actual := 0, r.counting(Estimated), r.counting(Actual)
	for i, cells := range r.rows {
		var counted Figures
		for ; next < len(r.origins) && int(r.origins[next]) == i; next++ {
			counted = counted.plus(Figures{estimated(next), actual(next)})
		}
		stated := r.stated[i]
		if !r.has(Actual) || r.Format.DayColumns && counted.Actual != 0 { // its hours stand in several cells
			stated.Actual = counted.Actual
		}
		if r.Shape == TimeEntries {
			stated.Estimated, counted.Estimated = 0, 0
		}
		r.Account.Stated = r.Account.Stated.plus(stated)
		r.Account.Shares[Counted].add(cells.Line, counted)
		r.Account.Shares[r.fates[i]].add(cells.Line, stated.minus(counted))
	}
}

// counting returns what the history will count of each of the part's rows. A parent, or a whole project's row, is
// stored with its parts' hours in it, since another file may bring more of them.
func (r *rowReader) counting(role Role) func(row int) float64 {
	rows := r.part.Rows
	if r.covers(role) && r.Shape == JobRows {
		own := r.ownHours(rows, role)
		return func(i int) float64 { return own[i].Value }
	}
	parts := make([]history.Hours, len(r.part.Headings))
	for i := 0; r.Shape == JobRows && i < len(rows); i++ {
		if heading := rows[i].Heading; rows[i].Title != "" {
			parts[heading] = history.HoursOf(parts[heading].Value + rows[i].hours(role).Value)
		}
	}
	return func(i int) float64 {
		switch jobs := parts[rows[i].Heading]; {
		case rows[i].Title != "" || !jobs.Known:
			return rows[i].hours(role).Value
		case role == Actual: // what exceeds its jobs is other work
			return max(0, rows[i].Actual.Value-jobs.Value)
		}
		return 0
	}
}
