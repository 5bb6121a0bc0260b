package web

import (
	"context"
	"errors"
	"fmt"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/connections"
	"precedent/internal/source"
	"precedent/internal/tracker"
	"precedent/views/sourceview"
)

func (s *Server) readConnection(c echo.Context, id source.ConnectionID) error {
	connection, err := s.app.Connections.Get(ctx(c), id)
	if err != nil {
		return err
	}
	return s.connectionSync(c, connection)
}

func (s *Server) connectionSync(c echo.Context, connection *connections.Connection) error {
	name, page := fmt.Sprint("sync ", connection.ID, " ",
		connection.Version), sourceview.ConnectionURL(connection.ID, "")
	return s.runTask(c, name, "Reading "+connection.Name,
		func(ctx context.Context, progress func(done, total int)) (string, error) {
			result, err := s.app.Connections.Sync(ctx, connection.ID, progress)
			if _, shownThere := errors.AsType[*tracker.Failure](err); shownThere {
				return page, nil
			}
			if err == nil {
				_, err = s.app.Connections.Review(ctx, result.Connection) // so that the page finds it ready
			}
			return page, err
		})
}

func (s *Server) connectionAnswer(c echo.Context, connection *connections.Connection) error {
	answer := connections.Answer{Option: c.FormValue("option"), Value: c.FormValue("value")}
	if err := s.app.Connections.Answer(ctx(c), connection.ID, c.FormValue("stamp"), answer); err != nil {
		return err
	}
	return redirect(c, sourceview.ConnectionURL(connection.ID, ""))
}

func (s *Server) connectionConfirm(c echo.Context, connection *connections.Connection) error {
	decision := connections.Decision{
		Stamp: c.FormValue("stamp"), Remove: c.FormValue("remove") != "", Finish: c.Request().PostForm["finished"],
	}
	return s.runTask(c, fmt.Sprint("confirm connection ", connection.ID), "Importing from "+connection.Name,
		func(ctx context.Context, _ func(done, total int)) (string, error) {
			_, err := s.app.Connections.Confirm(ctx, connection.ID, decision)
			return sourceview.ConnectionURL(connection.ID, ""), err
		})
}
