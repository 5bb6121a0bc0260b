package web

import (
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/table"
	"precedent/views/tableview"
)

func (s *Server) tableColumns(c echo.Context) error {
	open, err := s.app.Tables.Inspect(ctx(c), c.Param("table"))
	if err != nil {
		return err
	}
	return render(c, tableview.ColumnsPage(open, "", c.QueryParams().Has("saved")))
}

func (s *Server) tableCorrect(c echo.Context) error {
	open, err := s.app.Tables.Inspect(ctx(c), c.Param("table"))
	if err != nil {
		return err
	}
	chosen := table.Corrections{Effort: c.FormValue("effort"), Size: c.FormValue("size")}
	for i, field := range open.Layout {
		// The form has no controls for the effort and the size.
		if at := strconv.Itoa(i); c.FormValue("use-"+at) != "" {
			chosen.Fields = append(chosen.Fields, table.Field{
				Name: field.Name, Use: table.Use(c.FormValue("use-" + at)), Kind: table.Kind(c.FormValue("kind-" + at)),
				Levels: table.SplitLevels(c.FormValue("levels-" + at)),
			})
		}
	}
	corrected, err := s.app.Tables.Correct(ctx(c), open.ID, c.FormValue("version"), chosen)
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			return tableview.ColumnsPage(open, message, false)
		})
	}
	// Another effort or size changes what is left out, which the user should see before going on.
	before := open.Layout.Corrections()
	if corrected.Problem != nil {
		return redirect(c, tableview.URL(open.ID, ""))
	}
	if before.Effort != chosen.Effort || before.Size != chosen.Size {
		return redirect(c, tableview.URL(open.ID, "?saved"))
	}
	return redirect(c, tableview.URL(open.ID, "/check"))
}
