package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/internal/offer"
	"precedent/views"
)

func (s *Server) offerRoutes() {
	s.get("/", auth.Reader, func(c echo.Context) error { return render(c, views.ErrorPage("Offers", "None yet.")) })
}

// offerOf loads the offer that the address names.
func (s *Server) offerOf(c echo.Context) (*offer.Offer, error) {
	id, err := pathID[offer.ID](c, "offer")
	if err != nil {
		return nil, err
	}
	return s.app.Offers.Get(ctx(c), id)
}
