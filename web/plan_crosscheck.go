package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/offer"
	"precedent/views/tableview"
)

func (s *Server) crossCheckShow(c echo.Context, o *offer.Offer) error {
	check, err := s.app.Plans.CrossCheck(ctx(c), o)
	if err != nil {
		return err
	}
	return render(c, tableview.CrossCheck(o, check))
}
