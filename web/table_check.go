package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app"
	"precedent/views"
)

func (s *Server) tableCheck(c echo.Context, open *app.OpenTable) error {
	report, err := s.app.Tables.Check(ctx(c), open, c.QueryParam("missing") == "omit")
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component { return views.TableRefusal(open, "Check", message) })
	}
	return render(c, views.TableCheck(open, report))
}
