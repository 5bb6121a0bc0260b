package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/history"
	"precedent/views/historyview"
	"precedent/views/ui"
)

const projectJobsShown = 200

func (s *Server) projectShow(c echo.Context, id history.ProjectID) error {
	project, err := s.app.History.Project(ctx(c), id)
	if err != nil {
		return err
	}
	if project.ID != id {
		return redirect(c, ui.ProjectURL(project.ID))
	}
	progress, err := s.app.Running.OfProject(ctx(c), id)
	if err != nil {
		return err
	}
	return render(c, historyview.ProjectPage(project, progress, pagerOf(c, projectJobsShown)))
}
