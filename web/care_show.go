package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/snapshot"
	"precedent/views/historyview"
)

func (s *Server) careCrossBooked(c echo.Context) error {
	return s.renderRecords(c, func(records *snapshot.Records) templ.Component {
		return historyview.CrossBookedPage(records, historyPager(c, historyPageSize))
	})
}

func (s *Server) careLeftOut(c echo.Context) error {
	return s.renderRecords(c, func(records *snapshot.Records) templ.Component {
		return historyview.LeftOutPage(records, historyPager(c, historyPageSize))
	})
}

func (s *Server) careSpellings(c echo.Context) error {
	return s.renderRecords(c, historyview.SpellingsPage)
}

func (s *Server) careSynonyms(c echo.Context) error {
	return s.renderRecords(c, historyview.SynonymsPage)
}

func (s *Server) renderRecords(c echo.Context, page func(*snapshot.Records) templ.Component) error {
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return err
	}
	return render(c, page(records))
}
