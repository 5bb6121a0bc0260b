package web

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/sales"
	"precedent/internal/history"
	"precedent/internal/price"
	"precedent/views/salesview"
)

// ratesSuggested is how many of history's job types get a row before they have a rate.
const ratesSuggested = 25

func (s *Server) ratesShow(c echo.Context) error {
	rates, err := s.app.Sales.Rates(ctx(c))
	if err != nil {
		return err
	}
	firm, err := s.app.Sales.Firm(ctx(c))
	if err != nil {
		return err
	}
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return err
	}
	form := salesview.RatesFormOf(rates)
	form.Saved = c.QueryParams().Has("saved")
	for _, jobType := range records.Names.JobTypes("", ratesSuggested) {
		if !slices.ContainsFunc(form.Types,
			func(row salesview.RateRow) bool { return history.Fold(row.Type) == history.Fold(jobType) }) {
			form.Types = append(form.Types, salesview.RateRow{Type: jobType})
		}
	}
	return render(c, salesview.RatesPage(form, firm.Terms.Currency, ""))
}

func (s *Server) ratesUpdate(c echo.Context) error {
	form := salesview.RatesForm{
		Version:   formID[int](c, "version"),
		Standard:  salesview.RateRow{Price: c.FormValue("standard-price"), Cost: c.FormValue("standard-cost")},
		Types:     typedRateRows(c, "type-"),
		Customers: typedRateRows(c, "customer-"),
	}
	rates, refusal := parseRates(form)
	if refusal == nil {
		refusal = s.app.Sales.SaveRates(ctx(c), rates)
	}
	if refusal == nil {
		return redirect(c, "/settings/rates?saved")
	}
	firm, err := s.app.Sales.Firm(ctx(c))
	if err != nil {
		return err
	}
	return renderFault(c, refusal, func(message string) templ.Component {
		return salesview.RatesPage(form, firm.Terms.Currency, message)
	})
}

// typedRateRows reads the rows of one table that are not empty.
func typedRateRows(c echo.Context, prefix string) (rows []salesview.RateRow) {
	values := c.Request().PostForm
	for i := range values[prefix+"price"] {
		cell := func(column string) string {
			if cells := values[prefix+column]; i < len(cells) {
				return history.Tidy(cells[i])
			}
			return ""
		}
		row := (salesview.RateRow{Customer: cell("name"), Type: cell("type"), Price: cell("price"), Cost: cell("cost")})
		if row != (salesview.RateRow{}) {
			rows = append(rows, row)
		}
	}
	return rows
}

// parseRates leaves out the rows without a figure, so emptying its figures removes a row.
func parseRates(form salesview.RatesForm) (rates sales.RateList, err error) {
	rates.Version = form.Version
	if rates.Standard, err = parseRate(form.Standard); err != nil {
		return rates, err
	}
	for _, row := range form.Types {
		rate, err := parseRate(row)
		if err != nil {
			return rates, err
		}
		if rate.Price.Valid || rate.Cost.Valid {
			rates.Types = append(rates.Types, rate)
		}
	}
	for _, row := range form.Customers {
		rate, err := parseRate(row)
		if err != nil {
			return rates, err
		}
		if rate.Price.Valid {
			rates.Customers = append(rates.Customers,
				price.CustomerRate{Customer: row.Customer, Type: row.Type, Price: rate.Price.Decimal})
		}
	}
	return rates, nil
}

func parseRate(row salesview.RateRow) (price.Rate, error) {
	charged, chargedErr := price.ParseAmount(row.Price)
	cost, costErr := price.ParseAmount(row.Cost)
	if err := cmp.Or(chargedErr, costErr); err != nil {
		return price.Rate{}, faultAt(cmp.Or(row.Customer, row.Type, "The standard rate"), err)
	}
	return price.Rate{Type: row.Type, Price: charged, Cost: cost}, nil
}
