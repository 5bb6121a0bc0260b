package web

import (
	"context"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/views/tableview"
)

func (s *Server) tableCheck(c echo.Context, open *tables.OpenTable) error {
	omit := c.QueryParam("missing") == "omit"
	if name, slow := s.app.Tables.CheckIsSlow(open, omit); slow {
		return s.prepareTable(c, name, "Checking "+open.Name, func(ctx context.Context) error {
			_, err := s.app.Tables.Check(ctx, open, omit)
			return err
		})
	}
	report, err := s.app.Tables.Check(ctx(c), open, omit)
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			return tableview.RefusalPage(open, "Check", message)
		})
	}
	return render(c, tableview.CheckPage(open, report))
}
