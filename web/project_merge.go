package web

import (
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/history"
	"precedent/internal/source"
	"precedent/views/historyview"
	"precedent/views/ui"
)

const likesShown = 12

// withProject gives a handler the ID of the project that the address names.
func withProject(handler func(echo.Context, history.ProjectID) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, err := pathID[history.ProjectID](c, "project")
		if err != nil {
			return err
		}
		return handler(c, id)
	}
}

func (s *Server) projectMergeShow(c echo.Context, id history.ProjectID) error {
	project, err := s.app.History.Project(ctx(c), id)
	if err != nil {
		return err
	}
	likes, err := s.app.History.Likes(ctx(c), project.Project, c.QueryParam("q"), likesShown)
	if err != nil {
		return err
	}
	if wantsFragment(c) {
		return render(c, historyview.MergeLikes(likes))
	}
	return render(c, historyview.MergePage(project, c.QueryParam("q"), likes))
}

func (s *Server) projectMerge(c echo.Context, id history.ProjectID) error {
	into := formID[history.ProjectID](c, "into")
	if err := s.app.History.MergeProjects(ctx(c), id, into, c.FormValue("hours") == "add"); err != nil {
		return err
	}
	return redirect(c, ui.ProjectURL(into))
}

func (s *Server) projectSeparate(c echo.Context, id history.ProjectID) error {
	return ruleChanged(c, s.app.History.SeparateProject(ctx(c), id), ui.ProjectURL(id))
}

func (s *Server) projectChooseHours(c echo.Context, id history.ProjectID) error {
	var from *source.ID
	if c.FormValue("source") != "" {
		chosen, err := strconv.ParseInt(c.FormValue("source"), 10, 64)
		if err != nil {
			return badBody(err)
		}
		from = new(source.ID(chosen))
	}
	return ruleChanged(c, s.app.History.TakeHoursFrom(ctx(c), id, from), ui.ProjectURL(id))
}

func (s *Server) projectPairingShow(c echo.Context, id history.ProjectID) error {
	pairing, err := s.app.History.Pairing(ctx(c), id)
	if err != nil {
		return err
	}
	return render(c, historyview.PairingPage(pairing))
}

func (s *Server) projectPair(c echo.Context, id history.ProjectID) error {
	into, err := jobFields(c, "job-", func(value string) (history.JobID, error) {
		job, err := strconv.ParseInt(value, 10, 64)
		return history.JobID(job), err
	})
	if err == nil {
		err = s.app.History.Pair(ctx(c), id, into)
	}
	if err != nil {
		return err
	}
	return redirect(c, ui.ProjectURL(id))
}

// jobFields reads the fields that are not empty, and whose names are a prefix and the ID of a past job.
func jobFields[T any](c echo.Context, prefix string, parse func(string) (T, error)) (map[history.JobID]T, error) {
	values := map[history.JobID]T{}
	for name := range c.Request().PostForm {
		number, found := strings.CutPrefix(name, prefix)
		if !found || c.FormValue(name) == "" {
			continue
		}
		job, err := strconv.ParseInt(number, 10, 64)
		if err == nil {
			values[history.JobID(job)], err = parse(c.FormValue(name))
		}
		if err != nil {
			return nil, badBody(err)
		}
	}
	return values, nil
}
