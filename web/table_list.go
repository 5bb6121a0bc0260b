package web

import (
	"errors"
	"io"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
	"precedent/views/tableview"
)

func (s *Server) tableList(c echo.Context) error {
	tables, err := s.app.Tables.List(ctx(c))
	if err != nil {
		return err
	}
	return render(c, tableview.ListPage(tables, ""))
}

func (s *Server) tableUpload(c echo.Context) error {
	id, problem := s.storeTable(c)
	if problem == nil {
		return redirect(c, tableview.URL(id, ""))
	}
	tables, err := s.app.Tables.List(ctx(c))
	if err != nil {
		return err
	}
	return renderFault(c, problem, func(message string) templ.Component { return tableview.ListPage(tables, message) })
}

func (s *Server) storeTable(c echo.Context) (id string, err error) {
	file, header, err := c.Request().FormFile("file")
	if errors.Is(err, http.ErrMissingFile) {
		return "", fault.New(fault.Invalid, "Choose a CSV, XLSX or ARFF file.")
	} else if err != nil {
		return "", badBody(err)
	}
	defer file.Close()
	defer func() { _ = c.Request().MultipartForm.RemoveAll() }() // the upload has been read, so nothing depends on it
	content, err := io.ReadAll(file)
	if err != nil {
		return "", err
	}
	return s.app.Tables.Upload(ctx(c), header.Filename, content)
}

func (s *Server) tableDelete(c echo.Context) error {
	if err := s.app.Tables.Delete(ctx(c), c.Param("table")); err != nil {
		return err
	}
	return redirect(c, "/tables")
}
