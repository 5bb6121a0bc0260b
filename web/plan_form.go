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

// cocomoQueryOf reads the COCOMO page's form. Before anything has been entered it returns an example.
func cocomoQueryOf(form url.Values) analysis.Query {
	if !form.Has(tableview.FromField + analysis.CocomoSize) {
		return analysis.CocomoExample()
	}
	names := []string{analysis.CocomoSize}
	for _, driver := range analysis.CostDrivers() {
		names = append(names, driver.Name)
	}
	q := planQueryOf(form, names)
	// The model needs both ends of the size, so one figure alone is taken as the size.
	if size, ok := q.Find(analysis.CocomoSize); ok && len(size.Terms) == 1 {
		if term := &size.Terms[0]; term.From == "" || term.To == "" {
			*term = analysis.Value(term.From + term.To)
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
