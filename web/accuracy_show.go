package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"precedent/views/accuracyview"
)

func (s *Server) accuracyShow(c echo.Context) error {
	// Asked first: a replay that ends in between then shows as running, and not as missing.
	running := s.taskUnderWay(replayTask)
	measured, err := s.app.Accuracy.Report(ctx(c))
	if err != nil {
		return err
	}
	return render(c, accuracyview.ReportPage(measured, running))
}

func (s *Server) accuracyReplay(c echo.Context) error {
	return s.runTask(c, replayTask, "Replaying the history",
		func(ctx context.Context, progress func(done, total int)) (string, error) {
			_, err := s.app.Accuracy.Replay(ctx, progress)
			return "/accuracy", err
		})
}
