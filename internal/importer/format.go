package importer

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"precedent/data/formats"
	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
)

// The two formats that are no tool's.
const (
	historyFormat = "history"
	otherFormat   = "sheet"
)

// Format describes one tool's export. Its labels are folded, and the preferred come first.
type Format struct {
	Name      string            `json:"-"` // of its file
	Title     string            `json:"title"`
	Tool      string            `json:"tool"`    // the tracker's name, where Title is that of one of its reports
	Checked   string            `json:"checked"` // against a real "file"'s shape, "documentation" or "memory"
	Help      string            `json:"help"`
	Signature [][]string        `json:"signature"` // the header has a label of each list
	Shape     Shape             `json:"shape"`
	Columns   map[Role][]string `json:"columns"`
	Lines     map[Role][]string `json:"lines"` // further labels, for lines above the table
	Unit      sheet.Unit        `json:"unit"`  // of a bare number; without one, the user is asked
	Week      *sheet.Workweek   `json:"week"`  // if the tool fixes its own

	Tracker       string            `json:"tracker"` // formats with the same tracker share their tickets
	Covers        source.Rollup     `json:"covers"`
	Rollups       []string          `json:"rollups"`         // columns that are never counted
	Totals        map[Role][]string `json:"totals"`          // with sub-tasks; read if own hours are missing
	Points        []string          `json:"points"`          // estimates that are no time
	ListsPeople   bool              `json:"lists_people"`    // a cell may name several, parted by commas
	UnitColumns   []string          `json:"unit_columns"`    // in which a row names the unit of its hours
	RowCap        int               `json:"row_cap"`         // where the tool cuts an export short
	References    bool              `json:"references"`      // a ticket is named as "Bug #12: Title"
	IDsPerProject bool              `json:"ids_per_project"` // each project counts its tickets from 1
	Tree          bool              `json:"tree"`            // a ticket's depth is which of the job columns it fills
	DayColumns    bool              `json:"day_columns"`     // hours stand under one column for each day
	PlainHeader   bool              `json:"plain_header"`    // a hand-kept sheet may have its signature too
	OtherTables   bool              `json:"other_tables"`    // its workbook has the same hours in further sheets
	NeedsHours    bool              `json:"needs_hours"`     // a row without hours is no job

	CodePattern  *regexp.Regexp          `json:"code_pattern"`  // finds the project's code in its cell
	OwnPattern   *regexp.Regexp          `json:"own_pattern"`   // finds a row's own hours in a cell that has its total too
	GroupPattern *regexp.Regexp          `json:"group_pattern"` // the first cell of a workbook's subtotal rows
	NestedTypes  *regexp.Regexp          `json:"nested_types"`  // of tickets that are parts, or have them
	Patterns     map[Role]*regexp.Regexp `json:"patterns"`      // headers, tried before the labels
	NotHours     *regexp.Regexp          `json:"not_hours"`     // headers that are no hours, whatever else they match
}

// Formats returns the descriptions of all formats, by title. They must not be changed.
var Formats = sync.OnceValue(func() []*Format {
	names, _ := fs.Glob(formats.Tools, "tools/*.json") // the pattern is well formed
	var all []*Format
	for _, name := range names {
		text, _ := formats.Tools.ReadFile(name) // embedded
		format := mustDecode[Format](text)
		format.Name = strings.TrimSuffix(path.Base(name), ".json")
		all = append(all, format)
	}
	slices.SortFunc(all, func(a, b *Format) int { return cmp.Compare(a.Title, b.Title) })
	return all
})

// labels reports whether a name is one of a role's, as a column's or a line's.
func (f *Format) labels(role Role, name string) bool {
	return slices.Contains(f.Columns[role], name) || slices.Contains(f.Lines[role], name)
}

func formatNamed(name string) *Format {
	if i := slices.IndexFunc(Formats(), func(f *Format) bool { return f.Name == name }); i >= 0 {
		return Formats()[i]
	}
	return nil
}

// recognise returns the format whose signature a header has, the longest if there are several, or nil.
func recognise(header []string) *Format {
	has := map[string]bool{}
	for _, name := range header {
		has[history.Fold(name)], has[label(name)] = true, true
	}
	var best *Format
	for _, format := range Formats() {
		lacking := slices.ContainsFunc(format.Signature, func(labels []string) bool {
			return !slices.ContainsFunc(labels, func(l string) bool { return has[l] })
		})
		switch {
		case lacking || len(format.Signature) == 0:
		case format.Name == historyFormat: // its further columns may have any names
			return format
		case best == nil || len(format.Signature) > len(best.Signature):
			best = format
		}
	}
	return best
}

var labelSigns = strings.NewReplacer("_", " ", "’", "'")

// label returns a header as formats spell it. It keeps Σ, which alone tells Jira's roll-up columns from its own.
func label(header string) string {
	return strings.TrimRight(history.Fold(labelSigns.Replace(header)), ":*. ")
}
