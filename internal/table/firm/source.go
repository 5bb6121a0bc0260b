// Package firm makes a firm's own history into a table with a row per project.
// Every column but the effort is known before a project starts.
package firm

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/table"
)

// The names of the columns that every history has.
const (
	Effort    = "Actual hours"
	Estimated = "Estimated hours"
	Jobs      = "Jobs"
	Customer  = "Customer"
)

const (
	// MaxRows is how many projects, the latest, stand for a larger history.
	MaxRows       = 13_000
	maxJobTypes   = 8
	maxAttributes = 20
)

// column is one fact about the projects. A column without a kind has it guessed from its cells.
type column struct {
	name  string
	kind  table.Kind
	cells func([]*outline) []table.Cell
}

func each[T any](outlines []*outline, fact func(*outline) T) []T {
	facts := make([]T, len(outlines))
	for i, o := range outlines {
		facts[i] = fact(o)
	}
	return facts
}

func numberColumn(name string, number func(*outline) float64) column {
	return column{name, table.Number, func(outlines []*outline) []table.Cell {
		return each(outlines, func(o *outline) table.Cell { return table.NumberCell(number(o)) })
	}}
}

func wordColumn(name string, word func(*outline) string) column {
	return column{name, table.Category, func(outlines []*outline) []table.Cell {
		return each(outlines, func(o *outline) table.Cell { return table.TextCell(word(o)) })
	}}
}

// outline is a project with the jobs that were foreseen. Where jobs have estimates, one without
// any was not foreseen: it adds to the effort, but counting it would give that away.
type outline struct {
	*history.Project
	jobs      []history.Job
	estimated float64
}

// outlineOf leaves a past job without actual hours out, since the effort lacks it too.
func outlineOf(project *history.Project) *outline {
	estimated, actual := project.Totals()
	o := &outline{Project: project}
	for _, job := range project.Jobs {
		if (job.Estimated.Known || !estimated.Positive()) && (job.Actual.Known || !actual.Known) {
			o.jobs = append(o.jobs, job)
			o.estimated += job.Estimated.Value
		}
	}
	return o
}

// share returns the largest job's part of the project and the part of the jobs of one type:
// by estimated hours or, without any, by number.
func (o *outline) share(jobType string) (largest, ofType float64) {
	for _, job := range o.jobs {
		part := 1 / float64(len(o.jobs))
		if o.estimated > 0 {
			part = job.Estimated.Value / o.estimated
		}
		largest = max(largest, part)
		if job.Type == jobType {
			ofType += part
		}
	}
	return largest, ofType
}

// positive returns a figure to the hundredth, so that sums of hours show no float noise, or
// Missing unless that is above zero.
func positive(value float64) float64 {
	if value = math.Round(value*100) / 100; value > 0 {
		return value
	}
	return table.Missing()
}

var (
	nameColumn   = wordColumn("Project", func(o *outline) string { return o.Name() })
	effortColumn = numberColumn(Effort, func(o *outline) float64 {
		_, actual := o.Totals()
		return positive(actual.Value)
	})
	estimatedColumn = numberColumn(Estimated, func(o *outline) float64 { return positive(o.estimated) })
	jobsColumn      = numberColumn(Jobs, func(o *outline) float64 { return positive(float64(len(o.jobs))) })
	customerColumn  = wordColumn(Customer, func(o *outline) string { return o.Customer })
	yearColumn      = numberColumn("Year", func(o *outline) float64 { return positive(float64(o.Date.Year())) })
	largestColumn   = numberColumn("Largest job, %", func(o *outline) float64 {
		largest, _ := o.share("")
		return positive(math.Round(100 * largest))
	})
)

func typeColumns(outlines []*outline) (columns []column) {
	counts := map[string]int{}
	for _, o := range outlines {
		for _, job := range o.jobs {
			counts[job.Type]++
		}
	}
	if len(counts) < 2 {
		return nil
	}
	for _, jobType := range commonest(counts, maxJobTypes) {
		columns = append(columns, numberColumn(jobType+", %", func(o *outline) float64 {
			_, ofType := o.share(jobType)
			return math.Round(100 * ofType)
		}))
	}
	return columns
}

func attributeColumns(outlines []*outline) (columns []column) {
	counts := map[string]int{}
	for _, o := range outlines {
		for _, attribute := range o.Attributes {
			counts[attribute.Name]++
		}
	}
	for _, name := range commonest(counts, maxAttributes) {
		columns = append(columns, column{name: name, cells: func(outlines []*outline) []table.Cell {
			return table.Cells(each(outlines, func(o *outline) string { return history.AttributeValue(o.Attributes, name) }))
		}})
	}
	return columns
}

func commonest(counts map[string]int, limit int) []string {
	delete(counts, "")
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	return names[:min(len(names), limit)]
}

// Recent returns the projects that finished last, at most limit of them, in their given order.
func Recent(projects []history.Project, limit int) []history.Project {
	if len(projects) <= limit {
		return projects
	}
	order, finished := make([]int, len(projects)), make([]history.Date, len(projects))
	for i := range projects {
		order[i], finished[i] = i, projects[i].Finished()
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(finished[b], finished[a]), b-a) })
	recent := make([]history.Project, limit)
	for i, index := range slices.Sorted(slices.Values(order[:limit])) {
		recent[i] = projects[index]
	}
	return recent
}

// Source returns finished projects as the cells of a table, a row for each in their order, and how to read them.
func Source(projects []history.Project) (table.Source, table.Layout) {
	outlines := outlinesOf(projects)
	return sheetOf(outlines, columnsOf(outlines))
}

func outlinesOf(projects []history.Project) []*outline {
	outlines := make([]*outline, len(projects))
	for i := range projects {
		outlines[i] = outlineOf(&projects[i])
	}
	return outlines
}

// columnsOf puts the size first: the estimated hours or, in a history that mostly lacks them, the number of jobs.
// The lead is no column: beside the estimated hours, its effect would be each lead's bias, for everyone to read.
func columnsOf(outlines []*outline) []column {
	sizes := []column{estimatedColumn, jobsColumn}
	if !mostlyEstimated(outlines) {
		slices.Reverse(sizes)
	}
	return slices.Concat(sizes, []column{largestColumn, customerColumn, yearColumn},
		attributeColumns(outlines), typeColumns(outlines))
}

func mostlyEstimated(outlines []*outline) bool {
	estimated := 0
	for _, o := range outlines {
		if o.estimated > 0 {
			estimated++
		}
	}
	return 2*estimated >= len(outlines)
}
