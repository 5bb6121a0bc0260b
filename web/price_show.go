package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/offer"
	"precedent/views/salesview"
)

func (s *Server) priceShow(c echo.Context, o *offer.Offer) error {
	priced, err := s.app.Sales.Priced(ctx(c), o)
	if err != nil {
		return err
	}
	undo, err := s.app.Offers.Undoable(ctx(c), o.ID)
	if err != nil {
		return err
	}
	page := salesview.Price{Priced: priced, Undo: undo, Fitting: c.QueryParam("fit") == "1"}
	if page.Fitting {
		if page.Fit, err = s.app.Sales.Fit(ctx(c), priced); err != nil {
			return err
		}
	}
	if wantsFragment(c) {
		return s.renderAutosaved(c, salesview.PriceRegion(page))
	}
	return s.renderAutosaved(c, salesview.PricePage(page))
}
