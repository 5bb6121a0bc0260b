package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/offer"
	"precedent/views/ui"
)

func (s *Server) addendumStart(c echo.Context, o *offer.Offer) error {
	unplanned, err := formIDs[offer.JobID](c, "unplanned")
	if err != nil {
		return err
	}
	addendum, err := s.app.Sales.StartAddendum(ctx(c), o, c.FormValue("title"), unplanned)
	if err != nil {
		return err
	}
	return redirect(c, ui.OfferURL(addendum.ID, ""))
}
