package main

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"precedent/internal/table"
	"precedent/internal/table/analysis"
	"precedent/internal/words"
)

type tableEstimateOptions struct {
	tableFlags
	settings analysis.MethodSettings
	method   string
	asJSON   bool
}

func tableEstimateCommand() *cobra.Command {
	var o tableEstimateOptions
	cmd := &cobra.Command{
		Use:     "estimate PAST NEW --effort COLUMN --size COLUMN",
		Short:   "Estimate each row of NEW, with a range, the nearest projects and what drives the figure",
		Example: "  precedent table estimate projects.csv enquiries.csv --effort hours --size pages",
		Args:    cobra.ExactArgs(2),
		RunE:    o.run,
	}
	o.register(cmd)
	registerMethodSettings(cmd, &o.settings)
	cmd.Flags().StringVar(&o.method, "method", analysis.DefaultMethod,
		"one of "+strings.Join(analysis.MethodNames(), ", "))
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print one line of JSON for each row")
	return cmd
}

func (o *tableEstimateOptions) run(cmd *cobra.Command, args []string) error {
	choices, err := analysis.PickMethods(o.settings, o.method)
	if err != nil {
		return err
	}
	past, err := o.load(cmd, args[0])
	if err != nil {
		return err
	}
	projects, err := o.newProjects(cmd, past, args[1])
	if err != nil {
		return err
	}
	estimator, err := analysis.Fit(cmd.Context(), past, choices[0])
	if err != nil {
		return err
	}
	estimates, err := estimator.All(cmd.Context(), projects)
	if err != nil {
		return err
	}
	if caution := estimator.Caution(); caution != "" {
		cmd.PrintErrln(caution)
	}
	if o.asJSON {
		return printTableEstimatesJSON(cmd, estimates)
	}
	out := newTableText(cmd)
	for _, e := range estimates {
		out.estimate(estimator, e)
	}
	out.line("%s: %s", choices[0].Title, estimator.Model.Describe())
	return out.Flush()
}

func (o *tableEstimateOptions) newProjects(cmd *cobra.Command, past *table.Table, path string) ([]table.Row, error) {
	source, err := o.read(path, table.ReadNew)
	if err != nil {
		return nil, err
	}
	if source, err = o.withoutStrays(source, past.NewStrays(source)); err != nil {
		return nil, inTableFile(path, err)
	}
	projects, notes, err := past.Projects(source, o.layout.NameOf(table.UseName))
	for _, note := range notes {
		cmd.PrintErrln(note)
	}
	return projects, inTableFile(path, err)
}

func (t tableText) estimate(estimator *analysis.Estimator, e analysis.Estimate) {
	t.line("%s: %s is typically %s, and %s to %s 8 times in 10", e.Project.Name, estimator.Past.Effort,
		words.About(e.P50), words.About(e.P10), words.About(e.P90))
	for _, note := range e.Notes {
		t.line("  %s", note)
	}
	t.line("  A usual project takes %s", words.About(e.Usual))
	for _, driver := range e.Drivers[:min(len(e.Drivers), analysis.Shown)] {
		t.line("    %s\t%s is %s rather than %s", words.Change(driver.Factor), driver.Column,
			driver.Value, driver.Usual)
	}
	t.line("  Nearest projects")
	for _, analogy := range e.Analogies[:min(len(e.Analogies), analysis.Shown)] {
		t.line("    %s\ttook %s\t%s\t%s", analogy.Row.Name, words.About(analogy.Row.Effort),
			words.If(analogy.Scaled != analogy.Row.Effort, "like "+words.About(analogy.Scaled)+" at this size", ""),
			estimator.Differences(analogy.Row, e.Project))
	}
	t.line("")
}

type tableEstimateJSON struct {
	Project   string             `json:"project"`
	P10       float64            `json:"p10"`
	P50       float64            `json:"p50"`
	P90       float64            `json:"p90"`
	Analogies []tableAnalogyJSON `json:"analogies"`
	Usual     float64            `json:"usual"`
	Drivers   []tableDriverJSON  `json:"drivers"`
	Notes     []string           `json:"notes,omitempty"`
}

type tableAnalogyJSON struct {
	Project  string  `json:"project"`
	Row      int     `json:"row"`
	Effort   float64 `json:"effort"`
	Scaled   float64 `json:"scaled_effort"`
	Distance float64 `json:"distance"`
}

type tableDriverJSON struct {
	Column string  `json:"column"`
	Value  string  `json:"value"`
	Usual  string  `json:"usual"`
	Factor float64 `json:"factor"`
}

func printTableEstimatesJSON(cmd *cobra.Command, estimates []analysis.Estimate) error {
	// Efforts come in any unit, so they are rounded to digits, not to decimals.
	round := func(value float64) float64 {
		rounded, _ := strconv.ParseFloat(words.Significant(value, 6), 64) // what was just written can be read
		return rounded
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	for _, e := range estimates {
		line := tableEstimateJSON{
			e.Project.Name, round(e.P10), round(e.P50), round(e.P90), nil, round(e.Usual), []tableDriverJSON{}, e.Notes,
		}
		for _, a := range e.Analogies {
			line.Analogies = append(line.Analogies,
				tableAnalogyJSON{a.Row.Name, a.Row.ID, a.Row.Effort, round(a.Scaled), round(a.Distance)})
		}
		for _, d := range e.Drivers {
			line.Drivers = append(line.Drivers, tableDriverJSON{d.Column, d.Value, d.Usual, round(d.Factor)})
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}
