package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/offer"
	"precedent/views/ui"
)

func (s *Server) offerSaveTemplate(c echo.Context, o *offer.Offer) error {
	template, err := s.app.Offers.SaveAsTemplate(ctx(c), o)
	if err != nil {
		return err
	}
	return redirect(c, ui.OfferURL(template.ID, ""))
}

// offerSetDeleted stays on the offer, where the way back is one click.
func (s *Server) offerSetDeleted(deleted bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, err := pathID[offer.ID](c, "offer")
		if err != nil {
			return err
		}
		if err := s.app.Offers.SetDeleted(ctx(c), id, deleted); err != nil {
			return err
		}
		return redirect(c, ui.OfferURL(id, ""))
	}
}
