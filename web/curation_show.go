package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/snapshot"
	"precedent/views/historyview"
)

func (s *Server) curationCrossBooked(c echo.Context) error {
	return s.renderRecords(c, func(records *snapshot.Records) templ.Component {
		return historyview.CrossBookedPage(records, pagerOf(c, historyPageSize))
	})
}

func (s *Server) curationLeftOut(c echo.Context) error {
	return s.renderRecords(c, func(records *snapshot.Records) templ.Component {
		return historyview.LeftOutPage(records, pagerOf(c, historyPageSize))
	})
}

func (s *Server) curationSpellings(c echo.Context) error {
	return s.renderRecords(c, historyview.SpellingsPage)
}

func (s *Server) curationPairs(c echo.Context) error {
	pairs, err := s.app.History.Pairs(ctx(c))
	if err != nil {
		return err
	}
	return s.renderRecords(c, func(records *snapshot.Records) templ.Component {
		return historyview.PairsPage(records, pairs, pagerOf(c, historyPageSize))
	})
}

func (s *Server) curationChanges(c echo.Context) error {
	pager := pagerOf(c, historyPageSize)
	events, total, err := s.app.History.Events(ctx(c), pager.Offset(), pager.Size)
	if err != nil {
		return err
	}
	return s.renderRecords(c, func(records *snapshot.Records) templ.Component {
		return historyview.ChangesPage(records, events, total, pager)
	})
}

func (s *Server) renderRecords(c echo.Context, page func(*snapshot.Records) templ.Component) error {
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return err
	}
	return render(c, page(records))
}
