package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/app/sales"
	"precedent/internal/offer"
	"precedent/views/salesview"
	"precedent/views/ui"
)

// sendingMakeLink shows a link in the reply that made it, since a redirect would have to carry it in an address.
func (s *Server) sendingMakeLink(c echo.Context, o *offer.Offer) error {
	link, err := s.app.Sales.MakeLink(ctx(c), o, c.FormValue("seen"), s.linkOrigin(c))
	if err != nil {
		return s.sendingRefuse(c, err)
	}
	page, err := s.sendingOf(c, o)
	if err != nil {
		return err
	}
	page.NewLink = link
	return render(c, salesview.SendingPage(page, ""))
}

func (s *Server) sendingRevokeLink(c echo.Context, o *offer.Offer) error {
	link, err := pathID[int64](c, "link")
	if err != nil {
		return err
	}
	if err := s.app.Sales.RevokeLink(ctx(c), o.ID, link); err != nil {
		return err
	}
	return redirect(c, ui.OfferURL(o.ID, "/send"))
}

func (s *Server) typedCovering(c echo.Context) sales.Covering {
	return sales.Covering{To: c.FormValue("to"), Body: c.FormValue("message"), Origin: s.linkOrigin(c)}
}
