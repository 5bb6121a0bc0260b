package sourceview

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/a-h/templ"

	"precedent/internal/importer"
	"precedent/internal/words"
	"precedent/views/ui"
)

var importOptionLabels = map[string]string{
	importer.FormatOption:        "Made by",
	importer.ShapeOption:         "A row is",
	importer.UnitOption:          "Plain numbers are",
	importer.EstimatedUnitOption: "Plain estimates are",
	importer.DatesOption:         "Dates",
	importer.DecimalOption:       "Decimal mark",
	importer.ProjectsOption:      "A project is",
	importer.SumsOption:          "Rows that sum others are",
	importer.JobsOption:          "A job is",
}

var importChoiceLabels = map[string]string{
	"shape jobs":         "A job",
	"shape entries":      "A time entry",
	"dates day":          "Day first (31/12)",
	"dates month":        "Month first (12/31)",
	"dates year":         "Year first",
	"decimal point":      "Point (1,250.5)",
	"decimal comma":      "Comma (1.250,5)",
	"projects project":   "The tool's project",
	"projects epic":      "An epic or top parent",
	"projects version":   "A version or milestone",
	"projects component": "A component",
	"projects quarter":   "A quarter's work",
	"projects month":     "A month's work",
	"sums totals":        "Totals",
	"sums jobs":          "Jobs",
	"jobs ticket":        "Each ticket or task",
	"jobs parent":        "A parent with its sub-tasks",
	"jobs activity":      "An activity or type",
}

var importRoleLabels = map[importer.Role]string{
	importer.Estimated: "Estimated hours", importer.Actual: "Actual hours", importer.Code: "Project number",
	importer.Type: "Job type", importer.Finished: "Finished on", importer.Person: "Worked on by",
	importer.Size: "Project size", importer.ID: "Ticket ID",
}

func importChoiceLabel(option, choice string) string {
	for _, format := range importer.Formats() {
		if option == importer.FormatOption && format.Name == choice {
			return format.Title
		}
	}
	if label, ok := importChoiceLabels[option+" "+choice]; ok {
		return label
	}
	return importCapital(choice)
}

func importRoleLabel(role importer.Role) string {
	if label, ok := importRoleLabels[role]; ok {
		return label
	}
	return importCapital(string(role))
}

// importCapital starts one of the importer's own texts, which begin in ASCII, with a capital.
func importCapital(text string) string {
	first := min(1, len(text))
	return strings.ToUpper(text[:first]) + text[first:]
}

// importRefusal says why a file cannot be imported yet, and which control helps.
func importRefusal(reading *importer.Reading, err error) string {
	text := importCapital(strings.TrimLeft(strings.TrimPrefix(err.Error(), reading.Name), ":, ")) + "."
	refusal, _ := errors.AsType[*importer.Refusal](err)
	switch option := refusal.Settle.Option; option {
	case "":
		return text
	case importer.SkipOption:
		return text + " Mend the file, choose another column, or skip such rows."
	case importer.ReadOption:
		return text + " Choose below whether this sheet is read."
	case importer.ColumnOption:
		return text + " Choose “" + importRoleLabel(refusal.Settle.Role) + "” below" +
			words.If(refusal.Settle.MayAdd, ", or tick the columns to add.", ".")
	default:
		return text + " Choose “" + importOptionLabels[option] + "” below."
	}
}

func importRefusalTone(report *importer.Report) ui.Tone {
	if report != nil && len(report.Questions) > 0 {
		return ui.Warn
	}
	return ui.Bad
}

// importOptionsFor lists the options that bear on a sheet.
func importOptionsFor(report *importer.Report) []string {
	options := []string{importer.FormatOption}
	if report.Format.Shape == "" {
		options = append(options, importer.ShapeOption)
	}
	if report.Format.Tracker != "" || report.Shape == importer.TimeEntries {
		options = append(options, importer.ProjectsOption, importer.JobsOption)
	}
	options = append(options, importer.UnitOption)
	if report.Columns[importer.Estimated] != nil && report.Columns[importer.Actual] != nil {
		options = append(options, importer.EstimatedUnitOption)
	}
	return append(options, importer.DatesOption, importer.DecimalOption)
}

// importAutomatic labels the choice that leaves an option to the file, with its outcome where that is known.
func importAutomatic(option string, options *importer.Options, report *importer.Report) string {
	found := map[string]string{
		importer.FormatOption: report.Format.Name, importer.ShapeOption: string(report.Shape),
		importer.UnitOption:          string(report.Units[importer.Actual]),
		importer.EstimatedUnitOption: string(report.Units[importer.Estimated]),
	}[option]
	switch {
	case report.Asks(option):
		return "Please choose"
	case found == "" || options.Get(option) != "":
		return "Automatic"
	}
	return importChoiceLabel(option, found)
}

func importAsksColumn(options *importer.Options, report *importer.Report, role importer.Role) bool {
	return report.LacksColumn() && role == options.HoursRole() ||
		slices.ContainsFunc(report.Questions, func(q importer.Question) bool { return q.Role == role })
}

func importAsked(asked bool) templ.Attributes {
	if asked {
		return templ.Attributes{"aria-invalid": "true"}
	}
	return nil
}

func importFoundColumn(report *importer.Report, role importer.Role, decided bool) string {
	var names []string
	for _, column := range report.Columns[role] {
		names = append(names, report.Header[column])
	}
	switch {
	case decided:
		return "Automatic"
	case report.LineFor(role) != nil:
		return "The line “" + report.LineFor(role).Label + "”"
	case names == nil:
		return "–"
	}
	return strings.Join(names, ", or ")
}

// importLongColumn returns the name of a role's column if a closed list may cut it short.
func importLongColumn(report *importer.Report, role importer.Role) string {
	const fits = 20
	if name := importFoundColumn(report, role, false); utf8.RuneCountInString(name) > fits {
		return name
	}
	return ""
}

func importSample(report *importer.Report, role importer.Role) string {
	for _, column := range report.Columns[role] {
		if report.Samples[column] != "" {
			return report.Samples[column]
		}
	}
	if fact := report.LineFor(role); fact != nil {
		return fact.Value
	}
	return ""
}

// importLines returns the lines above the table that could stand in for a role's column.
func importLines(report *importer.Report, role importer.Role) []importer.Fact {
	return slices.DeleteFunc(slices.Clone(report.Facts), func(fact importer.Fact) bool {
		return fact.Value == "" || !slices.Contains(importer.LineRoles, role)
	})
}

// importUsableColumns leaves out the empty columns, of which a full export from Jira has thousands.
func importUsableColumns(report *importer.Report, chosen string) []string {
	var names []string
	for column, name := range report.Header {
		if report.Samples[column] != "" || name == chosen {
			names = append(names, name)
		}
	}
	return names
}
