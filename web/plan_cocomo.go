package web

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/fault"
	"precedent/internal/table/analysis"
	"precedent/views/tableview"
	"precedent/views/ui"
)

// cocomoShow shows the saved plan or, if the address has answers, tries those.
func (s *Server) cocomoShow(c echo.Context) (err error) {
	var planned *tables.CocomoPlan
	if answers := c.QueryParams(); hasCocomoAnswers(answers) {
		planned, err = s.app.Plans.TryCocomo(ctx(c), cocomoRequestOf(answers))
	} else {
		planned, err = s.app.Plans.SavedCocomo(ctx(c))
	}
	if err != nil {
		return err
	}
	address := tableview.CocomoURL + "?" + c.QueryParams().Encode()
	if wantsFragment(c) {
		return render(c, tableview.CocomoResult(planned, address))
	}
	uploaded, err := s.app.Tables.List(ctx(c))
	if err != nil {
		return err
	}
	return render(c, tableview.CocomoPage(planned, uploaded, address))
}

// cocomoDescribe saves the answers of the form, or those in the address of a plan that was tried.
func (s *Server) cocomoDescribe(c echo.Context) error {
	answers := c.Request().Form
	if !hasCocomoAnswers(answers) {
		return fault.New(fault.Invalid, "The form describes no project, so the saved plan stays as it is.")
	}
	err := s.saveUnlessChanged(c, func() (ui.Version, error) {
		described, err := s.app.Plans.CocomoDescribed(ctx(c))
		return ui.VersionOf(described.String()), err
	}, func() error { return s.app.Plans.DescribeCocomo(ctx(c), cocomoRequestOf(answers)) })
	if err != nil && wantsFragment(c) {
		return renderFault(c, err, func(message string) templ.Component {
			return tableview.PlanRefusal(message + " Until then nothing is saved, and your decisions are kept.")
		})
	} else if err != nil {
		return err
	}
	planned, err := s.app.Plans.SavedCocomo(ctx(c))
	if err != nil {
		return err
	}
	return replyCocomo(c, planned)
}

func (s *Server) cocomoDecide(c echo.Context) error {
	planned, err := s.app.Plans.SavedCocomo(ctx(c))
	if err != nil {
		return err
	}
	if err := s.app.Plans.DecideCocomo(ctx(c), planned, planDecisionOf(c)); err != nil {
		return err
	}
	return replyCocomo(c, planned)
}

func replyCocomo(c echo.Context, planned *tables.CocomoPlan) error {
	if wantsFragment(c) {
		return render(c, tableview.CocomoResult(planned, ""))
	}
	return redirect(c, tableview.CocomoURL)
}

const cocomoSizeField = tableview.FromField + analysis.CocomoSize

func hasCocomoAnswers(form url.Values) bool {
	return form.Has(cocomoSizeField) || form.Has("table") || form.Has("search")
}

func cocomoRequestOf(form url.Values) tables.CocomoRequest {
	return tables.CocomoRequest{
		Query: cocomoQueryOf(form), Table: form.Get("table"), Engine: analysis.CocomoSearch(form.Get("search")),
	}
}

// cocomoQueryOf reads the page's form. Without the form's fields it returns the example.
func cocomoQueryOf(form url.Values) analysis.Query {
	if !form.Has(cocomoSizeField) {
		return analysis.CocomoExample()
	}
	q := planQueryOf(form, []string{analysis.CocomoSize})
	// The model needs both ends of the size, so one figure alone is taken as the size.
	if size, ok := q.Find(analysis.CocomoSize); ok && len(size.Terms) == 1 {
		if term := &size.Terms[0]; term.From == "" || term.To == "" {
			*term = analysis.Value(term.From + term.To)
		}
	}
	// A cost driver without an answer is left to the model, which may take it from a table. A way to remove defects
	// gets all ratings, since on the page none means any, where a query would take it as nominal.
	levels := analysis.CocomoLevels()
	for d, driver := range analysis.CostDrivers() {
		condition, answered := planQueryOf(form, []string{driver.Name}).Find(driver.Name)
		if !answered {
			if d < analysis.CostDriverCount {
				continue
			}
			condition.Name = driver.Name
			condition.Terms = append(condition.Terms, analysis.Between(levels[0], levels[len(levels)-1]))
		}
		q.Conditions = append(q.Conditions, condition)
	}
	return q
}
