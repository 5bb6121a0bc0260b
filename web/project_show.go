package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/history"
	"precedent/views/historyview"
)

const projectJobsShown = 200

func (s *Server) projectShow(c echo.Context) error {
	id, err := pathID[history.ProjectID](c, "project")
	if err != nil {
		return err
	}
	project, err := s.app.History.Project(ctx(c), id)
	if err != nil {
		return err
	}
	return render(c, historyview.ProjectPage(project, historyPager(c, projectJobsShown)))
}
