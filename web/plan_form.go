package web

import (
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/table/analysis"
	"precedent/views/tableview"
)

// planQueryOf reads what a plan's form says about the named attributes.
func planQueryOf(form url.Values, names []string) (q analysis.Query) {
	for _, name := range names {
		condition := analysis.Condition{Name: name, CanChange: form.Has(tableview.ChangeField + name)}
		for _, value := range form[tableview.ValueField+name] {
			if value != "" {
				condition.Terms = append(condition.Terms, analysis.Value(value))
			}
		}
		from := strings.TrimSpace(form.Get(tableview.FromField + name))
		to := strings.TrimSpace(form.Get(tableview.ToField + name))
		switch {
		case from != to:
			condition.Terms = append(condition.Terms, analysis.Between(from, to))
		case from != "":
			condition.Terms = append(condition.Terms, analysis.Value(from))
		}
		if condition.CanChange || len(condition.Terms) > 0 {
			q.Conditions = append(q.Conditions, condition)
		}
	}
	return q
}

func planDecisionOf(c echo.Context) analysis.Decision {
	return analysis.Decision{
		Change:  analysis.Change{Attribute: c.FormValue("attribute"), Value: c.FormValue("value")},
		Verdict: analysis.Verdict(c.FormValue("verdict")), Instead: c.FormValue("instead"),
	}
}
