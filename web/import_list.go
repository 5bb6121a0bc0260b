package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	apphistory "precedent/internal/app/history"
	"precedent/internal/fault"
	"precedent/internal/sheet"
	"precedent/internal/source"
	"precedent/views/sourceview"
	"precedent/views/ui"
)

// importTask begins the name of each task that stores an import.
const importTask = "import "

func (s *Server) importList(c echo.Context) error { return s.showImports(c, nil) }

// showImports draws the list of imports, with what was wrong with one of its forms.
func (s *Server) showImports(c echo.Context, failure error) error {
	list := sourceview.List{Outcome: sourceview.Outcome(c.QueryParam("outcome"))}
	list.Underway = s.app.Tasks.RunningLike(importTask)
	var failures [4]error
	list.Overview, failures[0] = s.app.Sources.Overview(ctx(c))
	list.Mappings, failures[1] = s.app.Sources.Mappings(ctx(c))
	list.Week, failures[2] = s.app.Sources.Workweek(ctx(c))
	list.Connections, failures[3] = s.app.Connections.List(ctx(c))
	if err := errors.Join(failures[:]...); err != nil {
		return err
	}
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return err
	}
	if list.Unpaired = len(apphistory.UnpairedProjects(records)); failure == nil {
		return render(c, sourceview.ListPage(list))
	}
	return renderFault(c, failure, func(message string) templ.Component {
		list.Failure = message
		return sourceview.ListPage(list)
	})
}

func (s *Server) importUndo(c echo.Context) error {
	id, err := pathID[source.ImportID](c, "import")
	if err != nil {
		return err
	}
	return s.runTask(c, fmt.Sprint("undo import ", id), "Undoing the import",
		func(ctx context.Context, _ func(done, total int)) (string, error) {
			return sourceview.Undone.URL(), s.app.Sources.Undo(ctx, id)
		})
}

func (s *Server) importRecount(c echo.Context) error {
	return s.runTask(c, "recount", "Counting the projects anew",
		func(ctx context.Context, _ func(done, total int)) (string, error) {
			return sourceview.Recounted.URL(), s.app.Sources.Recount(ctx)
		})
}

func (s *Server) importForgetOverlap(c echo.Context) error {
	id, err := pathID[source.ID](c, "source")
	if err == nil {
		err = s.app.Sources.ForgetOverlap(ctx(c), id)
	}
	if err != nil {
		return err
	}
	return redirect(c, "/imports")
}

func (s *Server) importWorkweek(c echo.Context) error {
	hours, hoursErr := sheet.ParseTyped(c.FormValue("hours"), sheet.Workweek{})
	days, daysErr := sheet.ParseNumber(strings.TrimSpace(c.FormValue("days")), sheet.NoMark)
	if hoursErr != nil || daysErr != nil {
		return s.showImports(c, fault.New(fault.Invalid,
			"Type the working day and week as numbers, such as 8.4 and 5."))
	}
	err := s.saveUnlessChanged(c, func() (ui.Version, error) {
		week, err := s.app.Sources.Workweek(ctx(c))
		return ui.VersionOf(fmt.Sprint(week)), err
	}, func() error {
		return s.app.Sources.SetWorkweek(ctx(c), sheet.Workweek{HoursPerDay: hours, DaysPerWeek: days})
	})
	if err != nil {
		return s.showImports(c, err)
	}
	return redirect(c, sourceview.WeekSaved.URL())
}

func (s *Server) importForgetMapping(c echo.Context) error {
	if err := s.app.Sources.ForgetMapping(ctx(c), c.FormValue("signature")); err != nil {
		return err
	}
	return redirect(c, "/imports")
}

func (s *Server) importExport(c echo.Context) error {
	workbook := c.QueryParam("as") == "xlsx"
	name, kind := "history.csv", "text/csv; charset=utf-8"
	if workbook {
		name, kind = "history.xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	var file bytes.Buffer // whole, so that a failure is a message and not half a file
	if err := s.app.Sources.Export(ctx(c), &file, workbook); err != nil {
		return err
	}
	download(c, name)
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return c.Blob(http.StatusOK, kind, file.Bytes())
}
