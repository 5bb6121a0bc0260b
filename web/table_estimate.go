package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/fault"
	"precedent/internal/sheet"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
	"precedent/views/tableview"
)

func (s *Server) tableEstimate(c echo.Context, open *tables.OpenTable) error {
	page := tableview.Estimate{Open: open, Query: c.QueryParams(), Settings: tableSettings(c)}
	for _, text := range page.Query["ignore"] {
		if id, err := strconv.Atoi(text); err == nil {
			page.Ignored = append(page.Ignored, id)
		}
	}
	page.Ignored = slices.Compact(slices.Sorted(slices.Values(page.Ignored)))
	choices, err := analysis.PickMethods(page.Settings, cmp.Or(c.QueryParam("method"), analysis.DefaultMethod))
	if err == nil {
		page.Choice = choices[0]
		if name, slow := s.app.Tables.EstimatorIsSlow(open, page.Choice, page.Ignored); slow {
			return s.prepareTable(c, name, "Learning from "+open.Name, func(ctx context.Context) error {
				_, err := s.app.Tables.Estimator(ctx, open, page.Choice, page.Ignored)
				return err
			})
		}
		err = s.fillTableEstimate(c, &page)
	}
	switch {
	case fault.KindOf(err) == fault.Invalid:
		page.Problem = fault.Message(err)
	case err != nil:
		return err
	}
	if wantsFragment(c) {
		return render(c, tableview.EstimateResult(page))
	}
	return render(c, tableview.EstimatePage(page))
}

func (s *Server) fillTableEstimate(c echo.Context, page *tableview.Estimate) (err error) {
	if page.Estimator, err = s.app.Tables.Estimator(ctx(c), page.Open, page.Choice, page.Ignored); err != nil {
		return err
	}
	project, err := typedProject(c, page.Open.Table)
	if err == nil && slices.ContainsFunc(project.Values, func(value float64) bool { return !table.IsMissing(value) }) {
		page.Estimate = new(page.Estimator.Estimate(project))
	}
	return err
}

// typedProject reads the new project from the form, where numbers may have a decimal comma.
func typedProject(c echo.Context, past *table.Table) (table.Row, error) {
	project := past.NewRow()
	for i, column := range past.Columns {
		typed := c.QueryParam(tableview.ValueName(column))
		if column.Kind == table.Number {
			if number, err := sheet.ParseNumber(typed, sheet.NoMark); err == nil {
				typed = column.Format(number)
			} else if errors.Is(err, sheet.ErrAmbiguous) {
				return project, fault.New(fault.Invalid,
					"%s: %s can be read in two ways. Leave out the mark if it groups thousands, or add a 0 if it is a fraction.", column.Name, typed)
			}
		}
		value, err := column.Parse(typed)
		if err != nil {
			return project, err
		}
		project.Values[i] = value
	}
	return project, past.Validate(project)
}

// tableSettings reads the methods' settings that the pages offer.
func tableSettings(c echo.Context) analysis.MethodSettings {
	return analysis.MethodSettings{
		K: formID[int](c, "k"), Combine: analysis.Combine(cmp.Or(c.FormValue("combine"), string(analysis.Mean))),
		AllColumns: c.FormValue("all-columns") != "", Unscaled: c.FormValue("unscaled") != "",
		Objective: analysis.Objective(cmp.Or(c.FormValue("objective"), string(analysis.DefaultObjective))), Seed: 1,
	}
}
