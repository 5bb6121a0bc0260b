// Package tableview draws tables of whole projects, and plans.
package tableview

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/app/tables"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
	"precedent/internal/words"
	"precedent/views/ui"
)

// URL returns the address of a table's page, followed by rest.
func URL(id, rest string) string { return "/tables/" + id + rest }

func tableTabs(id string) []ui.Tab {
	return []ui.Tab{
		{Label: "Columns", URL: URL(id, "")},
		{Label: "Check", URL: URL(id, "/check")},
		{Label: "Estimate", URL: URL(id, "/estimate")},
		{Label: "Compare", URL: URL(id, "/compare")},
		{Label: "Plan", URL: URL(id, "/plan")},
	}
}

func tableLead(open *tables.OpenTable) string {
	if open.Table == nil || len(open.Table.Rows) == 0 {
		return ""
	}
	size := open.Layout.NameOf(table.UseSize)
	return words.Join(words.Count(len(open.Table.Rows), "project"),
		words.If(len(open.LeftOut) > 0, words.Number(len(open.LeftOut))+" left out", ""), "effort: "+open.Table.Effort,
		words.If(size == "", "no size", "size: "+size))
}

// tableExamples returns the first few different cells of a column.
func tableExamples(source table.Source, column int) string {
	var examples []string
	for _, cells := range source.Cells[:min(len(source.Cells), 50)] {
		cell := fmt.Sprintf("%.30s", cells[column].String())
		if len(examples) < 4 && cell != "" && !slices.Contains(examples, cell) {
			examples = append(examples, cell)
		}
	}
	return strings.Join(examples, " · ")
}

// ValueName returns the name of the form field for a new project's value in a column.
func ValueName(column table.Column) string { return "value." + column.Name }

// Estimate is the page that estimates a new project.
type Estimate struct {
	Open *tables.OpenTable
	// Query is the form as it was filled in.
	Query    url.Values
	Choice   analysis.Method
	Settings analysis.MethodSettings
	Ignored  []int
	// Estimate is nil while the form is empty, or if there is a Problem.
	Estimator *analysis.Estimator
	Estimate  *analysis.Estimate
	Problem   string
}

// toggled returns the address of the same estimate with a row ignored, or no longer ignored.
func (p Estimate) toggled(row table.Row) string {
	query := url.Values{}
	for name, values := range p.Query {
		if name != "ignore" && values[0] != "" {
			query[name] = values
		}
	}
	for _, id := range append(slices.Clone(p.Ignored), row.ID) {
		if id != row.ID || !slices.Contains(p.Ignored, id) {
			query.Add("ignore", strconv.Itoa(id))
		}
	}
	return URL(p.Open.ID, "/estimate?"+query.Encode())
}

func (p Estimate) ignoredRows() []table.Row {
	return p.Open.Table.Where(func(row table.Row) bool { return slices.Contains(p.Ignored, row.ID) }).Rows
}

// columns returns the index of each column, the size first.
func (p Estimate) columns() []int {
	past := p.Open.Table
	if past.Size == table.NoSize {
		return past.AllColumns()
	}
	return append([]int{past.Size}, slices.Delete(past.AllColumns(), past.Size, past.Size+1)...)
}

func (p Estimate) usual(column int) string {
	if p.Estimator == nil || p.Estimator.Usual(column) == "" {
		return "not known"
	}
	return "usually " + p.Estimator.Usual(column)
}

func (p Estimate) analogies() []table.Analogy {
	return p.Estimate.Analogies[:min(len(p.Estimate.Analogies), 2*analysis.Shown)]
}

// drivers returns the strongest few, and one for all the others if they add up to anything.
func (p Estimate) drivers() []analysis.Driver {
	var shown []analysis.Driver
	rest := analysis.Driver{Column: "All else", Factor: 1}
	visible := func(d analysis.Driver) bool { return math.Abs(d.Factor-1) >= 0.005 }
	for _, driver := range p.Estimate.Drivers {
		if len(shown) < 6 && visible(driver) {
			shown = append(shown, driver)
		} else {
			rest.Factor *= driver.Factor
		}
	}
	if visible(rest) {
		shown = append(shown, rest)
	}
	return shown
}

// driverScale has no change in its middle.
func (p Estimate) driverScale() ui.Scale {
	reach := 1.25
	for _, driver := range p.drivers() {
		reach = max(reach, driver.Factor, 1/driver.Factor)
	}
	return ui.Scale{Low: 1 / reach, High: reach, Log: true}
}

func (p Estimate) rangeScale() ui.Scale {
	low, high := p.Estimate.P10, p.Estimate.P90
	for _, analogy := range p.analogies() {
		low, high = min(low, analogy.Scaled), max(high, analogy.Scaled)
	}
	return ui.Scale{Low: low / 1.2, High: high * 1.2, Log: true}
}
