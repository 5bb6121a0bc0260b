package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/app/business"
	"precedent/internal/auth"
	"precedent/views/businessview"
	"precedent/views/ui"
)

func (s *Server) businessRoutes() {
	s.get(ui.BusinessURL, auth.Reader, s.businessShow)
	s.get(ui.BusinessURL+"/figure", auth.Reader, s.businessShowFigure)
}

func (s *Server) businessShow(c echo.Context) error {
	overview, err := s.app.Business.Overview(ctx(c), business.Period(c.QueryParam("period")))
	if err != nil {
		return err
	}
	return render(c, businessview.OverviewPage(overview))
}

func (s *Server) businessShowFigure(c echo.Context) error {
	const rowsPerPage = 100
	overview, err := s.app.Business.Overview(ctx(c), business.Period(c.QueryParam("period")))
	if err != nil {
		return err
	}
	figure, err := overview.Figure(business.Key(c.QueryParam("of")))
	if err != nil {
		return err
	}
	return render(c, businessview.FigurePage(overview, figure, pagerOf(c, rowsPerPage)))
}
