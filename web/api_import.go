package web

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
	"precedent/internal/importer"
)

// apiImport takes one file as the body, and the import command's flags as the query.
func (s *Server) apiImport(c echo.Context) error {
	for name := range c.QueryParams() {
		if name != "name" && !slices.Contains(importer.OptionNames, name) {
			return fault.New(fault.Invalid, "There is no option %.40q. There are name, %s.", name, strings.Join(importer.OptionNames, ", "))
		}
	}
	options, err := importOptions(c.QueryParams())
	if err != nil {
		return err
	}
	file := importer.File{Name: cmp.Or(c.QueryParam("name"), "API"), Options: options}
	if file.Content, err = io.ReadAll(c.Request().Body); err != nil {
		return badBody(err)
	}
	result, err := s.app.Sources.Import(ctx(c), []importer.File{file}, nil, nil)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Import  int64           `json:"import"`
		Read    importer.Totals `json:"read"`
		Added   int             `json:"added_jobs"`
		Changed int             `json:"changed_jobs"`
	}{result.ID, result.Totals, result.Added, result.Changed})
}
