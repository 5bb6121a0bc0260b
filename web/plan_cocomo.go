package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/table/analysis"
	"precedent/views/tableview"
)

func (s *Server) cocomoShow(c echo.Context) error {
	planned, err := s.app.Plans.Cocomo(ctx(c), tables.CocomoRequest{
		Query: cocomoQueryOf(c.QueryParams()), Table: c.QueryParam("table"),
		Engine: analysis.CocomoSearch(c.QueryParam("search")),
	})
	if err != nil {
		return err
	}
	if wantsFragment(c) {
		return render(c, tableview.CocomoResult(planned))
	}
	uploaded, err := s.app.Tables.List(ctx(c))
	if err != nil {
		return err
	}
	return render(c, tableview.CocomoPage(planned, uploaded))
}
