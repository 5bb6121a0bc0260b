package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/search"
	"precedent/views/historyview"
	"precedent/views/ui"
)

const (
	historyPageSize = 25
	historyLastPage = 1 << 20
)

func historyPager(c echo.Context, size int) ui.Pager {
	number := min(max(formID[int](c, "page"), 1), historyLastPage) - 1
	return ui.Pager{Path: c.Request().URL.Path, Query: c.QueryParams(), Number: number, Size: size}
}

func (s *Server) historySearch(c echo.Context) error {
	pager := historyPager(c, historyPageSize)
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
