package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/table/analysis"
	"precedent/views/tableview"
	"precedent/views/ui"
)

func (s *Server) tablePlanShow(c echo.Context, open *tables.OpenTable) error {
	planned, err := s.app.Plans.OfTable(ctx(c), open)
	if err != nil {
		return err
	}
	return render(c, tableview.PlanPage(planned, tableview.PlanText{}))
}

func (s *Server) tablePlanDescribe(c echo.Context, open *tables.OpenTable) error {
	names := make([]string, len(open.Table.Columns))
	for i, column := range open.Table.Columns {
		names[i] = column.Name
	}
	project := planQueryOf(c.Request().PostForm, names)
	save := func() error { return s.app.Plans.DescribeColumnsInUse(ctx(c), open, project) }
	if err := s.describePlan(c, open, save); err != nil {
		if wantsFragment(c) {
			return renderFault(c, err, tableview.PlanRefusal)
		}
		return err
	}
	planned, err := s.app.Plans.OfTable(ctx(c), open)
	if err != nil {
		return err
	}
	return replyTablePlan(c, planned)
}

func (s *Server) describePlan(c echo.Context, open *tables.OpenTable, save func() error) error {
	return s.saveUnlessChanged(c, func() (ui.Version, error) {
		described, err := s.app.Plans.Described(ctx(c), open)
		return ui.VersionOf(described.String()), err
	}, save)
}

// tablePlanWrite takes the description as a query.
func (s *Server) tablePlanWrite(c echo.Context, open *tables.OpenTable) error {
	text := c.FormValue("query")
	project, refusal := analysis.ParseQuery(text)
	if refusal == nil {
		refusal = s.describePlan(c, open, func() error { return s.app.Plans.Describe(ctx(c), open, project) })
	}
	if refusal == nil {
		return redirect(c, tableview.URL(open.ID, "/plan"))
	}
	planned, err := s.app.Plans.OfTable(ctx(c), open)
	if err != nil {
		return err
	}
	return renderFault(c, refusal, func(message string) templ.Component {
		return tableview.PlanPage(planned, tableview.PlanText{Typed: text, Problem: message})
	})
}

func (s *Server) tablePlanDecide(c echo.Context, open *tables.OpenTable) error {
	planned, err := s.app.Plans.OfTable(ctx(c), open)
	if err != nil {
		return err
	}
	if err := s.app.Plans.Decide(ctx(c), &planned.Planned, planDecisionOf(c)); err != nil {
		return err
	}
	return replyTablePlan(c, planned)
}

func replyTablePlan(c echo.Context, planned *tables.TablePlan) error {
	if wantsFragment(c) {
		return render(c, tableview.PlanResult(planned, tableview.PlanText{}))
	}
	return redirect(c, tableview.URL(planned.Open.ID, "/plan"))
}
