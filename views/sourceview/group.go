package sourceview

import (
	"fmt"
	"slices"

	"precedent/internal/app/sources"
	"precedent/internal/importer"
	"precedent/internal/words"
)

func sheetURL(upload *sources.Upload, sheet sources.Sheet) string {
	return UploadURL(upload, fmt.Sprintf("/files/%d", sheet.File))
}

func sheetID(prefix string, sheet sources.Sheet) string {
	if sheet.Sheet == 0 {
		return fmt.Sprintf("%s-%d", prefix, sheet.File)
	}
	return fmt.Sprintf("%s-%d-%d", prefix, sheet.File, sheet.Sheet)
}

func inWorkbook(sheet sources.Sheet) bool { return len(sheet.Reading.Sheets) > 1 }

func sheetName(sheet sources.Sheet) string {
	if inWorkbook(sheet) {
		return sheet.Reading.Name + ", sheet “" + sheet.Report.Sheet + "”"
	}
	return sheet.Reading.Name
}

func countSheets(sheets []sources.Sheet) string {
	return words.Count(len(sheets), words.If(slices.ContainsFunc(sheets, inWorkbook), "sheet", "file"))
}

func groupName(group sources.Group) string {
	if len(group) == 1 {
		return sheetName(group[0])
	}
	return countSheets(group) + " with the same header"
}

func passedOver(sheet sources.Sheet) bool { return sheet.Err() == nil && sheet.Report.Fault != "" }

// shownSheet returns the sheet that stands for a group: the first that is refused, or else the first that is read.
func shownSheet(group sources.Group) sources.Sheet {
	if i := slices.IndexFunc(group, func(sheet sources.Sheet) bool { return sheet.Err() != nil }); i >= 0 {
		return group[i]
	}
	return group[max(0, slices.IndexFunc(group, func(sheet sources.Sheet) bool { return !passedOver(sheet) }))]
}

// sheetState is what a group's list says of a sheet before it is opened.
func sheetState(sheet sources.Sheet) string {
	switch report := sheet.Report; {
	case sheet.Err() != nil:
		return "cannot be read yet"
	case passedOver(sheet):
		return "passed over"
	default:
		return words.Join(words.Count(report.Used, "row")+" used",
			words.If(report.Rows > report.Used, fmt.Sprintf("%d skipped", report.Rows-report.Used), ""),
			words.If(len(report.Notes) > 0, words.Count(len(report.Notes), "note"), ""))
	}
}

// standsOut reports whether a sheet has more notes than another of its group, which its closed entry would hide.
func standsOut(sheet sources.Sheet, group sources.Group) bool {
	return slices.ContainsFunc(group, func(other sources.Sheet) bool {
		return other.Report.Used > 0 && len(other.Report.Notes) < len(sheet.Report.Notes)
	})
}

// importedBefore says when a sheet's file was imported, or returns "".
func importedBefore(sheet sources.Sheet) string {
	if sheet.Earlier == nil || passedOver(sheet) {
		return ""
	}
	text := "This file was imported on " + words.DayAndTime(sheet.Earlier.Made) + "."
	if sheet.Mapping != nil && sheet.Mapping.Origin == importer.Earlier {
		text += " It is read with the mapping that it had then."
	}
	return text
}
