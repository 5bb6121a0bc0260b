package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/history"
	"precedent/views/ui"
)

func (s *Server) projectExclude(c echo.Context, id history.ProjectID) error {
	err := s.app.History.Exclude(ctx(c), id, formID[history.JobID](c, "job"), c.FormValue("reason"))
	return ruleChanged(c, err, ui.ProjectURL(id))
}

func (s *Server) projectRestore(c echo.Context, id history.ProjectID) error {
	return ruleChanged(c, s.app.History.Restore(ctx(c), id, formID[history.JobID](c, "job")), ui.ProjectURL(id))
}

func (s *Server) projectTrust(trusted bool) echo.HandlerFunc {
	return withProject(func(c echo.Context, id history.ProjectID) error {
		return ruleChanged(c, s.app.History.Trust(ctx(c), id, trusted), ui.ProjectURL(id))
	})
}
