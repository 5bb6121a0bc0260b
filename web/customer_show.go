package web

import (
	"github.com/labstack/echo/v4"

	apphistory "precedent/internal/app/history"
	"precedent/internal/document"
	"precedent/views/historyview"
	"precedent/views/ui"
)

func (s *Server) customerShow(c echo.Context) error {
	name := c.QueryParam("name")
	if name == "" {
		return s.customerList(c)
	}
	customer, err := s.app.History.Customer(ctx(c), name)
	if err != nil {
		return err
	}
	return render(c, historyview.CustomerPage(customer))
}

func (s *Server) customerList(c echo.Context) error {
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return err
	}
	typed := c.QueryParam("q")
	customers := apphistory.Customers(records, typed, historyview.CustomersShown)
	if wantsFragment(c) {
		return render(c, historyview.CustomerList(customers))
	}
	return render(c, historyview.CustomersPage(records, typed, customers))
}

func (s *Server) customerAddress(c echo.Context) error {
	name := c.FormValue("name")
	err := s.saveUnlessChanged(c, func() (ui.Version, error) {
		customer, err := s.app.History.Customer(ctx(c), name)
		if err != nil {
			return "", err
		}
		return ui.VersionOf(customer.Address, customer.Language), nil
	}, func() error {
		return s.app.History.Address(ctx(c), name, c.FormValue("address"), document.Language(c.FormValue("language")))
	})
	return ruleChanged(c, err, ui.CustomerURL(name))
}
