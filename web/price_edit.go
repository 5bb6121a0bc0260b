package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/offer"
)

func (s *Server) priceSetField(c echo.Context, id offer.ID) (*offer.Offer, error) {
	if err := s.checkCurrency(c); err != nil {
		return nil, err
	}
	return s.app.Sales.SetPriceField(ctx(c), id, formID[offer.JobID](c, "job"), fieldOf(c), typedOf(c))
}

func (s *Server) priceDecideCuts(c echo.Context, id offer.ID) (*offer.Offer, error) {
	switch action := c.Param("action"); action {
	case "accept":
		return s.app.Sales.AcceptCuts(ctx(c), id, c.FormValue("seen"))
	case "keep":
		return s.app.Sales.KeepCutsAsVariant(ctx(c), id, c.FormValue("seen"))
	case "ignore", "reopen":
		return s.app.Sales.IgnoreCut(ctx(c), id, formID[offer.JobID](c, "job"), action == "ignore")
	}
	return nil, echo.ErrNotFound
}

func (s *Server) priceChangeVariants(c echo.Context, id offer.ID) (*offer.Offer, error) {
	switch c.Param("action") {
	case "make":
		return s.app.Sales.MakeVariants(ctx(c), id)
	case "add":
		return s.app.Sales.AddVariant(ctx(c), id)
	case "remove":
		return s.app.Sales.RemoveVariant(ctx(c), id, formID[offer.VariantID](c, "variant"), c.FormValue("seen"))
	}
	return nil, echo.ErrNotFound
}
