package importer

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Export returns projects in the history format, oldest first. Importing it gives the same export.
func Export(projects []history.Project) (header []string, rows iter.Seq[[]sheet.Value]) {
	sorted := make([]*history.Project, len(projects))
	names, sized, taught := map[string]bool{}, false, false
	for i := range projects {
		p := &projects[i]
		sorted[i], sized, taught = p, sized || p.Size.Known, taught || p.Lesson != ""
		for _, attribute := range p.Attributes {
			names[attribute.Name] = true
		}
	}
	slices.SortFunc(sorted, func(a, b *history.Project) int { return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Key, b.Key)) })
	attributes := slices.Sorted(maps.Keys(names))
	header = []string{"project", "title", "customer", "contact", "lead", "date", "finished", "job", "job_type", "estimated_hours", "actual_hours"}
	if sized {
		header = append(header, "size")
	}
	if taught {
		header = append(header, "lesson")
	}
	return append(header, attributes...), func(yield func([]sheet.Value) bool) {
		var row []sheet.Value
		for _, p := range sorted {
			for _, job := range p.Jobs {
				row = append(row[:0], sheet.Text(p.Key), sheet.Text(p.Title), sheet.Text(p.Customer), sheet.Text(p.Contact), sheet.Text(p.Lead),
					sheet.Day(p.Date), sheet.Day(job.Finished), sheet.Text(job.Title), sheet.Text(job.Type), amount(job.Estimated), amount(job.Actual))
				if sized {
					row = append(row, amount(p.Size))
				}
				if taught {
					row = append(row, sheet.Text(p.Lesson))
				}
				for _, name := range attributes {
					row = append(row, sheet.Text(history.AttributeValue(p.Attributes, name)))
				}
				if !yield(row) {
					return
				}
			}
		}
	}
}

// amount drops the noise of binary fractions, and the digits that a spreadsheet would not keep.
func amount(hours history.Hours) sheet.Value {
	const scale = 1e8
	if hours.Value = math.Round(hours.Value*scale) / scale; hours.Value == 0 {
		hours.Value = 0 // not −0
	}
	return sheet.Amount(hours)
}
