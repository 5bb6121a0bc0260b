package views

import (
	"strings"

	"precedent/internal/importer"
)

var importOptionLabels = map[string]string{
	importer.FormatOption:        "Made by",
	importer.ShapeOption:         "A row is",
	importer.UnitOption:          "Plain numbers are",
	importer.EstimatedUnitOption: "Plain estimates are",
	importer.DatesOption:         "Dates",
	importer.DecimalOption:       "Decimal mark",
	importer.ProjectsOption:      "A project is",
	importer.JobsOption:          "A job is",
}

var importChoiceLabels = map[string]string{
	"shape jobs":         "A job",
	"shape entries":      "A time entry",
	"dates day":          "Day first (31/12/2024)",
	"dates month":        "Month first (12/31/2024)",
	"dates year":         "Year first (24-12-31)",
	"decimal point":      "Point (1,250.5)",
	"decimal comma":      "Comma (1.250,5)",
	"projects project":   "The tool's project",
	"projects epic":      "An epic or top parent",
	"projects version":   "A version or milestone",
	"projects component": "A component",
	"projects quarter":   "A quarter's work",
	"projects month":     "A month's work",
	"jobs ticket":        "Each ticket or task",
	"jobs parent":        "A parent with its sub-tasks",
	"jobs activity":      "An activity or type",
}

var importRoleLabels = map[importer.Role]string{
	importer.Estimated: "Estimated hours", importer.Actual: "Actual hours", importer.Code: "Project number", importer.Type: "Job type",
	importer.Finished: "Finished on", importer.Person: "Worked on by", importer.Size: "Project size", importer.ID: "Ticket ID",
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
