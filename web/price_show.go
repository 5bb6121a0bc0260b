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
	if wantsFragment(c) {
		return render(c, salesview.PriceRegion(priced, undo))
	}
	return render(c, salesview.PricePage(priced, undo))
}

func (s *Server) priceSetField(c echo.Context, id offer.ID) (*offer.Offer, error) {
	if err := s.checkCurrency(c); err != nil {
		return nil, err
	}
	return s.app.Sales.SetPriceField(ctx(c), id, fieldOf(c), typedOf(c))
}
