package web

import (
	"github.com/labstack/echo/v4"

	apphistory "precedent/internal/app/history"
	"precedent/views/historyview"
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
