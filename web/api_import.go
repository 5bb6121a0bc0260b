package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/sheet"
)

// apiImport takes one file as the body, and the import command's flags as the query.
func (s *Server) apiImport(c echo.Context) error {
	known := append([]string{"name", "finished"}, importer.OptionNames...)
	for name := range c.QueryParams() {
		if !slices.Contains(known, name) {
			return fault.New(fault.Invalid, "There is no option %.40q. There are %s.", name, strings.Join(known, ", "))
		}
	}
	options, err := importOptions(c.QueryParams())
	if err != nil {
		return err
	}
	leave, err := s.app.Sources.Admit(ctx(c), c.Request().ContentLength)
	if err != nil {
		return err
	}
	defer leave()
	file := importer.File{Name: cmp.Or(c.QueryParam("name"), "API"), Options: options}
	if file.Content, err = sheet.ReadContent(c.Request().Body); err != nil {
		return badBody(err)
	}
	result, err := s.app.Sources.Import(ctx(c), []importer.File{file}, c.QueryParams()["finished"], nil)
	if unanswered, ok := errors.AsType[*reconcile.Unanswered](err); ok {
		return fault.New(fault.Invalid, "%s Answer with %s.", err,
			unanswered.Question.Answers(func(option, value string) string {
				return option + "=" + url.QueryEscape(value)
			}))
	}
	if refusal, ok := errors.AsType[*importer.Refusal](err); ok && refusal.Settle.Option != "" {
		return fault.New(fault.Invalid, "%s. %s", err,
			refusal.Advice(func(option, value string) string { return option + "=" + cmp.Or(value, "true") }))
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, importReplyOf(result))
}
