package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/search"
	"precedent/views/historyview"
)

const historyPageSize = 25

func (s *Server) historySearch(c echo.Context) error {
	pager := pagerOf(c, historyPageSize)
	query := search.Query{
		Text: c.QueryParam("q"), Customer: c.QueryParam("customer"), Lead: c.QueryParam("lead"),
		Year: min(max(formID[int](c, "year"), 0), 9999), Offset: pager.Offset(), Limit: pager.Size,
	}
	found, err := s.app.History.Search(ctx(c), query)
	if err != nil {
		return err
	}
	if wantsFragment(c) {
		return render(c, historyview.SearchResults(found, pager))
	}
	return render(c, historyview.SearchPage(query, found, pager))
}
