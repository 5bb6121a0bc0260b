package web

import (
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
	"precedent/internal/table"
	"precedent/views/tableview"
)

func (s *Server) tableLeaveOut(c echo.Context) error {
	var keys []int64
	for text := range strings.FieldsSeq(c.FormValue("rows")) {
		key, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fault.New(fault.Invalid, "Choose a project of the table.")
		}
		keys = append(keys, key)
	}
	act := s.app.Tables.LeaveOut
	if c.FormValue("undo") != "" {
		act = s.app.Tables.CountAgain
	}
	return backToCheck(c, act(ctx(c), c.Param("table"), keys))
}

func (s *Server) tableRespell(c echo.Context) error {
	respelling := table.Respelling{Column: c.FormValue("column"), From: c.FormValue("from"), To: c.FormValue("to")}
	act := s.app.Tables.Respell
	if c.FormValue("undo") != "" {
		act = s.app.Tables.KeepApart
	}
	return backToCheck(c, act(ctx(c), c.Param("table"), respelling))
}

func backToCheck(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	return redirect(c, tableview.URL(c.Param("table"), "/check"))
}

func (s *Server) tableTreatStrays(c echo.Context) error {
	if err := s.app.Tables.TreatStraysAsMissing(ctx(c), c.Param("table")); err != nil {
		return err
	}
	return redirect(c, tableview.URL(c.Param("table"), ""))
}
