package web

import (
	"github.com/labstack/echo/v4"

	"precedent/data/catalogue"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/views/catalogueview"
	"precedent/views/ui"
)

// toService shows the service that a change has led to.
func toService(c echo.Context, key curation.ServiceKey, err error) error {
	if err != nil {
		return err
	}
	return redirect(c, ui.ServiceURL(key))
}

func (s *Server) catalogueAdd(c echo.Context) error {
	key, err := s.app.Catalogue.Add(ctx(c), c.FormValue("title"))
	return toService(c, key, err)
}

func (s *Server) catalogueSettleSpelling(c echo.Context) error {
	merge := mergeOf(c)
	if c.FormValue("do") == catalogueview.KeepApart {
		return ruleChanged(c, s.app.History.KeepApart(ctx(c), merge), ui.CatalogueURL)
	}
	_, err := s.app.Catalogue.MoveWording(ctx(c), merge.Spelling, merge.Name)
	return ruleChanged(c, err, ui.CatalogueURL)
}

func (s *Server) catalogueDescribe(c echo.Context) error {
	localized := func(field string) catalogue.Localized {
		return catalogue.Localized{
			EN: c.FormValue(field + "-en"), DE: c.FormValue(field + "-de"), FR: c.FormValue(field + "-fr"),
		}
	}
	key, typed := serviceKeyOf(c), service.Details{
		Type: c.FormValue("type"), Unit: c.FormValue("unit"), Period: offer.Period(c.FormValue("period")),
		Name: localized("name"), Text: localized("text"),
	}
	version := func() (ui.Version, error) {
		found, err := s.app.Catalogue.Get(ctx(c), key)
		if err != nil {
			return "", err
		}
		return catalogueview.Version(found), nil
	}
	err := s.saveUnlessChanged(c, version, func() error { return s.app.Catalogue.Describe(ctx(c), key, typed) })
	if err != nil {
		return err
	}
	return redirect(c, ui.ServiceURL(key)+"&saved=1")
}

func (s *Server) catalogueMerge(c echo.Context) error {
	key, err := s.app.Catalogue.Merge(ctx(c), serviceKeyOf(c), c.FormValue("into"))
	return toService(c, key, err)
}

func (s *Server) catalogueHide(c echo.Context) error {
	if err := s.app.Catalogue.Hide(ctx(c), serviceKeyOf(c)); err != nil {
		return err
	}
	return redirect(c, ui.CatalogueURL)
}

func (s *Server) catalogueUnhide(c echo.Context) error {
	return toService(c, serviceKeyOf(c), s.app.Catalogue.Show(ctx(c), serviceKeyOf(c)))
}

func (s *Server) catalogueAddWording(c echo.Context) error {
	return toService(c, serviceKeyOf(c), s.app.Catalogue.AddWording(ctx(c), serviceKeyOf(c), c.FormValue("wording")))
}

func (s *Server) catalogueChangeWording(c echo.Context) (err error) {
	key, wording := serviceKeyOf(c), c.FormValue("wording")
	switch c.FormValue("do") {
	case catalogueview.Move:
		key, err = s.app.Catalogue.MoveWording(ctx(c), wording, c.FormValue("into"))
	case catalogueview.Split:
		key, err = s.app.Catalogue.SplitWording(ctx(c), key, wording)
	case catalogueview.Remove:
		err = s.app.Catalogue.RemoveWording(ctx(c), key, wording)
	case catalogueview.Entitle:
		err = s.app.Catalogue.Entitle(ctx(c), key, wording)
	default:
		err = fault.New(fault.Invalid, "Choose what to do with the wording.")
	}
	return toService(c, key, err)
}
