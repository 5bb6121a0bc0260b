package web

import (
	"cmp"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/connections"
	"precedent/internal/source"
	"precedent/internal/tracker"
	"precedent/views/sourceview"
)

func (s *Server) withConnection(handler func(echo.Context, *connections.Connection) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, err := pathID[source.ConnectionID](c, "connection")
		if err != nil {
			return err
		}
		connection, err := s.app.Connections.Get(ctx(c), id)
		if err != nil {
			return err
		}
		return handler(c, connection)
	}
}

func (s *Server) connectionList(c echo.Context) error {
	all, err := s.app.Connections.List(ctx(c))
	if err != nil {
		return err
	}
	return render(c, sourceview.ConnectionsPage(all))
}

func (s *Server) connectionNew(c echo.Context) error {
	tool := tracker.Named(c.QueryParam("tool"))
	if tool == nil {
		return echo.ErrNotFound
	}
	var form sourceview.ConnectionForm
	form.Address = tool.Address
	return render(c, sourceview.ConnectPage(tool, form))
}

func connectionSettings(c echo.Context) connections.Settings {
	form := c.Request().PostForm // never the query, which proxies log
	return connections.Settings{Grouped: form.Has("grouped"), Access: tracker.Access{
		Address: form.Get("address"), Email: form.Get("email"), Account: form.Get("account"),
		Token: tracker.Token(form.Get("token")),
	}}
}

func (s *Server) connectionCreate(c echo.Context) error {
	tool, typed := tracker.Named(c.FormValue("tool")), connectionSettings(c)
	if tool == nil {
		return echo.ErrNotFound
	}
	id, err := s.app.Connections.Connect(ctx(c), tool, typed)
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			return sourceview.ConnectPage(tool, sourceview.ConnectionForm{Settings: typed, Failure: message})
		})
	}
	return s.readConnection(c, id)
}

func (s *Server) connectionShow(c echo.Context, connection *connections.Connection) error {
	review, err := s.app.Connections.Review(ctx(c), connection)
	if err != nil {
		return err
	}
	return render(c, sourceview.ConnectionPage(connection, review,
		sourceview.ConnectionForm{Settings: connection.Settings}))
}

// connectionUpdate leaves the version to the store, since saveUnlessChanged would keep every
// other form waiting for as long as the tracker takes to answer.
func (s *Server) connectionUpdate(c echo.Context, connection *connections.Connection) error {
	typed, version := connectionSettings(c), cmp.Or(formID[int64](c, "version"), connection.Version)
	failure := s.app.Connections.Edit(ctx(c), connection.ID, version, typed)
	if failure == nil {
		return s.readConnection(c, connection.ID)
	}
	review, err := s.app.Connections.Review(ctx(c), connection)
	if err != nil {
		return err
	}
	return renderFault(c, failure, func(message string) templ.Component {
		return sourceview.ConnectionPage(connection, review,
			sourceview.ConnectionForm{Settings: typed, Failure: message})
	})
}

func (s *Server) connectionDelete(c echo.Context, connection *connections.Connection) error {
	if err := s.app.Connections.Disconnect(ctx(c), connection.ID); err != nil {
		return err
	}
	return redirect(c, sourceview.ConnectionsURL)
}
