package importer

import (
	"cmp"

	"precedent/internal/source"
)

// SourceOf returns the kind of source that a sheet of some format belongs to. A tool is one source, whichever
// of its reports is read. Hand-kept sheets are one source for each shape, by the hours that they have columns for.
func SourceOf(format string, shape Shape, estimated, actual bool) source.Source {
	f := formatNamed(format)
	switch {
	case format == historyFormat && shape == JobRows:
		return source.Source{Kind: source.Workbook, Tool: format, Name: "History files", Keyed: true}
	case format != historyFormat && format != otherFormat:
		tool := cmp.Or(f.Tracker, format)
		if f.Tracker == "" && shape != f.Shape {
			tool += "-" + string(shape)
		}
		named := cmp.Or(formatNamed(tool), f)
		return source.Source{
			Kind: source.Tracker, Tool: tool, Name: cmp.Or(named.Tool, named.Title), Rollup: named.Covers,
		}
	case shape == TimeEntries:
		return source.Source{Kind: source.Timesheet, Tool: "timesheet", Name: "Timesheets"}
	case !actual:
		return source.Source{Kind: source.Workbook, Tool: "sheet-estimates", Name: "Sheets of estimates"}
	case !estimated:
		return source.Source{Kind: source.Workbook, Tool: "sheet-actuals", Name: "Sheets of actual hours"}
	}
	return source.Source{Kind: source.Workbook, Tool: otherFormat, Name: "Sheets of estimates and actual hours"}
}

// WithoutKeys returns the source of a history file that lacks the column of keys.
func WithoutKeys(s source.Source) source.Source {
	if s.Keyed {
		return SourceOf(otherFormat, JobRows, true, true)
	}
	return s
}
