package web

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/internal/task"
	"precedent/views/ui"
)

// A request waits this long for a task, so that quick work never shows a progress bar.
const taskPatience = 250 * time.Millisecond

func (s *Server) taskRoutes() {
	s.get("/tasks/:task", auth.Reader, s.taskShow)
	s.post("/tasks/:task/cancel", auth.Lead, s.taskCancel)
}

// runTask starts work and sends the browser to its progress, and from there to its result.
func (s *Server) runTask(c echo.Context, name, title string, work task.Work) error {
	state, err := s.app.Tasks.Start(ctx(c), name, title, work)
	if err != nil {
		return err
	}
	return followTask(c, state)
}

func followTask(c echo.Context, state task.State) error { return redirect(c, "/tasks/"+state.ID) }

func (s *Server) taskShow(c echo.Context) error {
	state, err := s.app.Tasks.Wait(c.Param("task"), taskPatience)
	switch {
	case err != nil && wantsFragment(c):
		return render(c, ui.TaskProgress(task.State{Err: err}))
	case err != nil:
		return err
	case state.Ended && state.Err == nil:
		return redirect(c, state.Next)
	case wantsFragment(c):
		return render(c, ui.TaskProgress(state))
	default:
		return render(c, ui.TaskPage(state))
	}
}

func (s *Server) taskCancel(c echo.Context) error {
	if err := s.app.Tasks.Cancel(ctx(c), c.Param("task")); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
