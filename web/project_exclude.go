package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/views/ui"
)

func (s *Server) projectExclude(c echo.Context) error {
	id, err := pathID[history.ProjectID](c, "project")
	if err != nil {
		return err
	}
	err = s.app.History.Exclude(ctx(c), id, formID[history.JobID](c, "job"), c.FormValue("reason"))
	return ruleChanged(c, err, ui.ProjectURL(id))
}

func (s *Server) projectRestore(c echo.Context) error {
	return s.changeProjectRule(c, func(rules *curation.Rules, id history.ProjectID) {
		rules.Restore(id, formID[history.JobID](c, "job"))
	})
}

func (s *Server) projectTrust(trusted bool) echo.HandlerFunc {
	return func(c echo.Context) error {
		return s.changeProjectRule(c, func(rules *curation.Rules, id history.ProjectID) { rules.Trust(id, trusted) })
	}
}

func (s *Server) changeProjectRule(c echo.Context, change func(*curation.Rules, history.ProjectID)) error {
	id, err := pathID[history.ProjectID](c, "project")
	if err != nil {
		return err
	}
	return s.changeRules(c, ui.ProjectURL(id), func(rules *curation.Rules) { change(rules, id) })
}
