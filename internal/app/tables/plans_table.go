package tables

import (
	"context"

	"precedent/internal/fault"
	"precedent/internal/store"
	"precedent/internal/table/analysis"
)

// TablePlan is what would make the project described for a table cheaper.
type TablePlan struct {
	Planned
	Open       *OpenTable
	Query      analysis.Query
	Attributes []analysis.Attribute // the query, laid out by the table's columns
	// Unusable says what in the query no longer fits those columns.
	Unusable []string
}

func tableSubject(open *OpenTable) store.PlanSubject { return store.PlanSubject("table/" + open.ID) }

// Described returns the project that was last described for a table.
func (s *Plans) Described(ctx context.Context, open *OpenTable) (analysis.Query, error) {
	text, err := s.store.PlanQuery(ctx, tableSubject(open))
	if err != nil || text == "" {
		return analysis.Query{}, err
	}
	return analysis.ParseQuery(text)
}

// OfTable plans that project.
func (s *Plans) OfTable(ctx context.Context, open *OpenTable) (*TablePlan, error) {
	project, err := s.Described(ctx, open)
	if err != nil {
		return nil, err
	}
	planned := &TablePlan{Planned: Planned{subject: tableSubject(open)}, Open: open, Query: project}
	project, planned.Unusable = analysis.UsableQuery(open.Table, project)
	planned.Attributes = analysis.Attributes(open.Table, project)
	return planned, s.plan(ctx, &planned.Planned, open.Table, project, analysis.PlanSettings{})
}

// DescribeColumnsInUse is Describe for a form, which has only the columns in use.
// What was said of one that is left out is kept for when it is used again.
func (s *Plans) DescribeColumnsInUse(ctx context.Context, open *OpenTable, project analysis.Query) error {
	before, err := s.Described(ctx, open)
	if err != nil {
		return err
	}
	for _, condition := range before.Conditions {
		if open.Table.Index(condition.Name) < 0 && open.Table.IsUnused(condition.Name) {
			project.Conditions = append(project.Conditions, condition)
		}
	}
	return s.Describe(ctx, open, project)
}

// Describe stores the project to plan for a table. It refuses one that does not fit the table, and keeps the last.
func (s *Plans) Describe(ctx context.Context, open *OpenTable, project analysis.Query) error {
	if err := analysis.CheckQuery(open.Table, project); err != nil {
		return err
	}
	text := project.String()
	if len(project.Conditions) == 0 {
		text = ""
	} else if _, err := analysis.ParseQuery(text); err != nil {
		return fault.New(fault.Invalid, "That description cannot be saved. %s", fault.Message(err))
	}
	return s.store.SavePlanQuery(ctx, tableSubject(open), text)
}
