package web

import (
	"cmp"
	"context"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/table/analysis"
	"precedent/views/tableview"
)

func comparisonOf(c echo.Context) tables.CompareRequest {
	comparison := tables.CompareRequest{Settings: tableSettings(c)}
	comparison.Split = analysis.Split{
		Scheme: analysis.Scheme(cmp.Or(c.FormValue("split"), string(analysis.SixFold))), Seed: comparison.Settings.Seed,
	}
	if comparison.Methods = c.Request().Form["method"]; len(comparison.Methods) == 0 {
		comparison.Methods = analysis.MethodNames()
	}
	return comparison
}

func (s *Server) tableComparison(c echo.Context, open *tables.OpenTable) error {
	comparison := comparisonOf(c)
	if last := s.app.Tables.LastCompared(open); last != nil && c.QueryString() == "" {
		comparison = *last
	}
	return render(c, tableview.ComparePage(open, comparison, s.app.Tables.Compared(open, comparison), ""))
}

func (s *Server) tableCompare(c echo.Context, open *tables.OpenTable) error {
	comparison := comparisonOf(c)
	_, err := analysis.PickMethods(comparison.Settings, comparison.Methods...)
	if err = cmp.Or(err, comparison.Split.Validate(len(open.Table.Rows))); err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			return tableview.ComparePage(open, comparison, nil, message)
		})
	}
	result := tableview.URL(open.ID, "/compare?"+c.Request().Form.Encode())
	return s.runTask(c, comparison.Key(open), "Comparing methods on "+open.Name,
		func(ctx context.Context, progress func(done, total int)) (string, error) {
			_, err := s.app.Tables.Compare(ctx, open, comparison, progress)
			return result, err
		})
}
