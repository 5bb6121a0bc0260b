package web

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/offer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
)

// apiImport takes one file as the body, and the import command's flags as the query.
func (s *Server) apiImport(c echo.Context) error {
	for name := range c.QueryParams() {
		if name != "name" && !slices.Contains(importer.OptionNames, name) {
			return fault.New(fault.Invalid, "There is no option %.40q. There are name, %s.", name,
				strings.Join(importer.OptionNames, ", "))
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
	if unanswered, ok := errors.AsType[*reconcile.Unanswered](err); ok {
		return fault.New(fault.Invalid, "%s Answer with %s.", err,
			unanswered.Question.Answers(func(option, value string) string {
				return option + "=" + url.QueryEscape(value)
			}))
	}
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, importReply{
		Import: result.ID, Read: result.Read, AddedJobs: result.NewJobs, ChangedJobs: result.ChangedJobs,
		Rows: importedRows{
			Added: rowsOf(result.Added), Changed: rowsOf(result.Changed), Moved: rowsOf(result.Moved),
			Removed: rowsOf(result.Removed),
		},
	})
}

type importReply struct {
	Import      source.ImportID `json:"import"`
	Read        history.Totals  `json:"read"`
	AddedJobs   int             `json:"added_jobs"`
	ChangedJobs int             `json:"changed_jobs"`
	Rows        importedRows    `json:"rows"`
}

type importedRows struct {
	Added   rowCount `json:"added"`
	Changed rowCount `json:"changed"`
	Moved   rowCount `json:"moved"`
	Removed rowCount `json:"removed"`
}

type rowCount struct {
	Count     int     `json:"count"`
	Estimated float64 `json:"estimated_hours"`
	Actual    float64 `json:"actual_hours"`
}

func rowsOf(effect reconcile.Effect) rowCount {
	return rowCount{effect.Rows, offer.RoundHours(effect.Estimated), offer.RoundHours(effect.Actual)}
}
