package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/table/star"
	"precedent/views"
)

func (s *Server) cocomoShow(c echo.Context) error {
	planned, err := s.app.Plans.Cocomo(ctx(c), tables.CocomoRequest{
		Query: views.CocomoQuery(c.QueryParams()), Table: c.QueryParam("table"), Engine: star.Engine(c.QueryParam("search")),
	})
	if err != nil {
		return err
	}
	if wantsFragment(c) {
		return render(c, views.CocomoResult(planned))
	}
	uploaded, err := s.app.Tables.List(ctx(c))
	if err != nil {
		return err
	}
	return render(c, views.CocomoPage(planned, uploaded))
}
