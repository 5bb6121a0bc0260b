package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/auth"
	"precedent/internal/table"
	"precedent/views/tableview"
)

func (s *Server) tableRoutes() {
	const formOverhead = 64 << 10
	s.get("/tables", auth.Reader, s.tableList)
	s.upload("/tables", auth.Lead, table.MaxFileSize+formOverhead, s.inTurn(s.tableUpload))
	s.get("/tables/:table", auth.Reader, s.tableColumns)
	s.post("/tables/:table", auth.Lead, s.tableCorrect)
	s.post("/tables/:table/strays", auth.Lead, s.tableTreatStrays)
	s.post("/tables/:table/rows", auth.Lead, s.tableLeaveOut)
	s.post("/tables/:table/spellings", auth.Lead, s.tableRespell)
	s.post("/tables/:table/delete", auth.Lead, s.tableDelete)
	s.get("/tables/:table/check", auth.Reader, s.withTable(s.tableCheck))
	s.get("/tables/:table/estimate", auth.Reader, s.withTable(s.tableEstimate))
	s.get("/tables/:table/compare", auth.Reader, s.withTable(s.tableComparison))
	s.post("/tables/:table/compare", auth.Lead, s.withTable(s.tableCompare))
}

// prepareTable does long work as a task, with progress and a way to cancel, and then returns to the same address.
func (s *Server) prepareTable(c echo.Context, name, title string, work func(context.Context) error) error {
	address := c.Request().URL.RequestURI()
	return s.runTask(c, name+" "+address, title, func(ctx context.Context, _ func(done, total int)) (string, error) {
		return address, work(ctx)
	})
}

// withTable hands the address's table to a handler, or leads to its columns if those need correcting or it has no rows.
func (s *Server) withTable(handler func(echo.Context, *tables.OpenTable) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		open, err := s.app.Tables.Inspect(ctx(c), c.Param("table"))
		if err != nil {
			return err
		}
		if open.Problem != nil || len(open.Source.Cells) == 0 {
			return redirect(c, tableview.URL(open.ID, ""))
		}
		return handler(c, open)
	}
}
