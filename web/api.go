package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/app/sales"
	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/offer"
)

func (s *Server) apiRoutes() {
	s.get("/api/offers", auth.Reader, s.apiOffers)
	s.get("/api/offers/:offer", auth.Reader, s.apiOffer)
	s.upload("/api/recommend", auth.Reader, maxForm, s.apiRecommend)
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

// readJSON refuses unknown keys, since a misspelt one would silently change the advice.
func readJSON(c echo.Context, into any) error {
	decoder := json.NewDecoder(c.Request().Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fault.New(fault.Invalid, "%s cannot be a JSON %s.", wrong.Field, wrong.Value)
	}
	if err != nil {
		return fault.New(fault.Invalid, "The body is not the JSON that this address takes: %.200v.", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fault.New(fault.Invalid, "The body holds more than one JSON value.")
	}
	return nil
}
