package web

import (
	"github.com/labstack/echo/v4"

	appcatalogue "precedent/internal/app/catalogue"
	"precedent/internal/curation"
	"precedent/views/catalogueview"
)

const cataloguePageSize = 40

func (s *Server) catalogueSearch(c echo.Context) error {
	list := catalogueview.List{
		Typed: c.QueryParam("q"), Shelf: appcatalogue.Shelf(c.QueryParam("show")),
		Pager: pagerOf(c, cataloguePageSize),
	}
	var err error
	if list.Listed, err = s.app.Catalogue.Search(ctx(c), list.Typed, list.Shelf); err != nil {
		return err
	}
	if wantsFragment(c) {
		return render(c, catalogueview.Results(list))
	}
	return render(c, catalogueview.ListPage(list))
}

func (s *Server) catalogueShow(c echo.Context) error {
	found, err := s.app.Catalogue.Get(ctx(c), serviceKeyOf(c))
	if err != nil {
		return err
	}
	return render(c, catalogueview.ServicePage(found, c.QueryParam("saved") != ""))
}

func serviceKeyOf(c echo.Context) curation.ServiceKey { return curation.ServiceKey(c.FormValue("key")) }
