package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/app/sales"
	"precedent/internal/auth"
	"precedent/internal/briefing"
	"precedent/internal/offer"
)

func (s *Server) apiRoutes() {
	s.get("/api/offers", auth.Reader, s.apiOffers)
	s.get("/api/offers/:offer", auth.Reader, s.apiOffer)
	s.get("/api/forecasts", auth.Reader, s.apiForecasts)
	s.upload("/api/recommend", auth.Reader, maxList, s.apiRecommend)
	s.upload("/api/draft", auth.Reader, briefing.MaxFileSize, s.inTurn(s.apiDraft))
	s.upload("/api/import", auth.Lead, maxImportUpload, s.apiImport)
}

func (s *Server) apiOffers(c echo.Context) error {
	listed, err := s.app.Sales.Listed(ctx(c), offer.Status(c.QueryParam("status")))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Offers []sales.ListedOffer `json:"offers"`
	}{listed})
}

func (s *Server) apiOffer(c echo.Context) error {
	o, err := s.offerOf(c)
	if err != nil {
		return err
	}
	published, err := s.app.Sales.Published(ctx(c), o)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, published)
}

func (s *Server) apiRecommend(c echo.Context) error {
	var asked offers.AskedOffer
	if err := readJSON(c, &asked); err != nil {
		return err
	}
	recommendation, err := s.app.Offers.Recommend(ctx(c), &asked)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, recommendation)
}
