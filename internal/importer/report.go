package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
	"precedent/internal/words"
)

// How much of a sheet a report quotes.
const (
	mostListed    = 1000 // skipped rows, and bad ones
	mostExamples  = 5
	mostStatuses  = 5
	longestQuoted = 80
)

// Report says how one sheet was read.
type Report struct {
	*Layout
	Sheet     string // empty for a text file
	Signature string // of its header
	Shape     Shape
	Units     map[Role]sheet.Unit
	Facts     []Fact   // the labelled lines above the header
	Samples   []string // each column's first value
	Rows      int      // below the header
	Used      int
	Account   Account
	Undated   bool         // no row has a date of its own, so the history cannot be replayed
	Dated     history.Date // the day that the user has given such rows
	LoneSums  bool         // some rows are totals or jobs as SumsOption says
	Examples  []Example
	Skipped   Listed // totals and the like
	Bad       Listed // rows with a value that cannot be read
	Questions []Question
	Notes     []string
	Repeats   bool   // it is passed over because other sheets have its hours
	Fault     string // why nothing can be read from the sheet

	lastUsed, wrongTotal int // lines
	longDays, negatives  int
	projectStated        bool  // by the user, a summary row, or lines above or between the rows
	plainHours           bool  // the only column of hours does not say whether they were planned or worked
	declined             bool  // the user has said that no column holds hours
	figures              []int // the unused columns that could be hours
	quotas               int
	statuses             []string
}

// namesProjects reports whether the projects have names of their own, and not only the worksheet's or the file's.
func (r *Report) namesProjects() bool { return r.hasProjects() || r.projectStated }

// TakesName reports whether the user can name the sheet's project, since no column does.
func (r *Report) TakesName() bool { return !r.hasProjects() }

// Addable returns the headers of the columns that could be added to a role's hours, or are.
func (r *Report) Addable(role Role) []string {
	if !r.has(role) && r.rivals[role] == nil {
		return nil
	}
	var names []string
	for _, column := range slices.Sorted(slices.Values(slices.Concat(r.added[role], r.figures))) {
		names = append(names, r.Header[column])
	}
	return names
}

// LacksColumn reports whether naming a column for hours may make the sheet readable.
func (r *Report) LacksColumn() bool { return r.Fault != "" && r.Rows > 0 && !r.declined && !r.Repeats }

// LacksDay reports whether the sheet is imported with no date of its own, and none from the user.
func (r *Report) LacksDay() bool { return r.Fault == "" && r.Undated && r.Dated.IsZero() }

// Example is a row as it was understood.
type Example struct {
	Line              int
	Project, Customer string
	Row
}

// Listed counts rows, and lists the first of them.
type Listed struct {
	Count int
	First []Remark
}

// Remark is what there is to say about a row.
type Remark struct {
	Line int
	Text string
}

func (l *Listed) add(line int, text func() string) {
	if l.Count++; len(l.First) < mostListed {
		l.First = append(l.First, Remark{line, text()})
	}
}

// Question is something that a file leaves open, and the option that settles it.
type Question struct {
	Option string
	Role   Role // for ColumnOption
	MayAdd bool // PlusOption would settle it too
	Text   string
}

// Asks reports whether the sheet has a question that an option settles.
func (r *Report) Asks(option string) bool {
	return slices.ContainsFunc(r.Questions, func(q Question) bool { return q.Option == option })
}

func (t *table) ask(option, text string) {
	t.bad = true
	if !t.Asks(option) {
		t.Questions = append(t.Questions, Question{Option: option, Text: text})
	}
}

func (t *table) skip(row sheet.Row, reason string) {
	t.Skipped.add(row.Line, func() string { return fmt.Sprintf("line %d %s", row.Line, reason) })
}

// refuse records the first fault of a row, in a column or (with -1) in the whole.
func (t *table) refuse(row sheet.Row, column int, reason string) {
	if t.bad {
		return
	}
	t.bad = true
	t.Bad.add(row.Line, func() string {
		if column < 0 || column >= len(t.Header) {
			return fmt.Sprintf("line %d %s", row.Line, reason)
		}
		return fmt.Sprintf("line %d, column %q: %q %s", row.Line, t.Header[column], shorten(row.Cell(column)), reason)
	})
}

func shorten(text string) string {
	if letters := []rune(text[:min(len(text), 4*longestQuoted+4)]); len(letters) > longestQuoted {
		return string(letters[:longestQuoted]) + "…"
	}
	return strings.Clone(text)
}

func (t *table) sampleColumns() {
	t.Samples = make([]string, len(t.Header))
	missing := len(t.Samples)
	for i := 0; i < len(t.rows) && missing > 0; i++ {
		for column, cell := range t.rows[i].All() {
			if cell != "" && column < len(t.Samples) && t.Samples[column] == "" {
				t.Samples[column] = shorten(cell)
				missing--
			}
		}
	}
}

func (t *table) observe(cells sheet.Row, row *Row, project *source.Heading) {
	if t.lastUsed != cells.Line {
		t.lastUsed = cells.Line
		t.Used++
	}
	if len(t.Examples) < mostExamples {
		t.Examples = append(t.Examples, Example{cells.Line, cmp.Or(project.Name, project.Code), project.Customer, *row})
	}
	if t.Shape == TimeEntries && row.Actual.Value > 24 {
		t.longDays++
	}
	if row.Actual.Value < 0 {
		t.negatives++
	}
}

func (t *table) noteStatus(status string) {
	if status != "" && len(t.statuses) < mostStatuses && !slices.Contains(t.statuses, status) {
		t.statuses = append(t.statuses, status)
	}
}

// conclude notes what the user should know before trusting the totals.
func (t *table) conclude(part *Part) {
	note := func(when bool, format string, args ...any) {
		if when {
			t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
		}
	}
	note(t.Format.RowCap > 0 && t.Rows == t.Format.RowCap,
		"The file has exactly %d rows, which is where this tool cuts an export short. Some are probably missing.",
		t.Rows)
	note(!t.namesProjects(), "No column or line names the project, so all rows belong to %q.", t.unnamed)
	note(!t.has(Actual) && !t.has(Worklogs) && !t.Format.NeedsHours && !t.options.AreOffers(),
		"No column was found for actual hours, so only estimates are read.")
	note(!t.has(Estimated) && t.Shape == JobRows, "No column was found for estimates, so only actual hours are read.")
	note(t.wrongTotal > 0, "The total in line %d is not the sum of the rows above it. Check that none is missing.",
		t.wrongTotal)
	note(t.longDays > 0, "More than 24 hours are booked at once in %s. They count.", words.Count(t.longDays, "row"))
	note(t.negatives > 0, "Hours are negative in %s. They count as corrections.", words.Count(t.negatives, "row"))
	note(t.quotas > 0, "The hours in %s are a quota for each month, so they count as no estimate.",
		words.Count(t.quotas, "row"))
	note(t.statuses != nil, "Without a closing date, these statuses count as running: %s.",
		strings.Join(t.statuses, ", "))
	note(!t.has(Parent) && !t.Format.Covers.IfEqual && t.covers(Actual),
		"No column names the parents. If any of these tasks has sub-tasks, their hours count twice.")
	rollup := t.labelled(t.Format.Rollups)
	if rollup >= 0 && (!t.has(Estimated) || !t.has(Actual) && !t.has(Worklogs)) {
		note(!t.used(rollup), "%q includes sub-tasks, so it is not counted. Export each ticket's own hours too.",
			t.Header[rollup])
	}
	hasHours := slices.ContainsFunc(part.Rows, func(row Row) bool {
		return row.Estimated.Known || row.Actual.Value != 0
	})
	switch {
	case t.Bad.Count > 0 && !t.options.SkipBad || len(t.Questions) > 0:
	case len(part.Rows) == 0 && t.offers:
	case len(part.Rows) == 0:
		t.Fault = "no row below the header has hours that can be read"
	case !hasHours && t.quotas == 0 && t.Format.Name != historyFormat && !t.offers:
		t.Fault = "the columns for hours are empty in every row"
	}
}

// Spare returns the headers of the columns that have values and no role, and so could be kept as attributes.
// The history format keeps its own without being asked.
func (r *Report) Spare() []string {
	var names []string
	for column, name := range r.Header {
		if r.Samples[column] != "" && !r.used(column) && r.Format.Name != historyFormat {
			names = append(names, name)
		}
	}
	return names
}
