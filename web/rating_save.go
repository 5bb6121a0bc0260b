package web

import (
	"maps"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/history"
	"precedent/views/accuracyview"
)

// ratingNew draws a project and goes to its own address, so that reloading keeps it.
func (s *Server) ratingNew(c echo.Context) error {
	round, err := s.app.Accuracy.RatingRound(ctx(c), 0)
	if err != nil {
		return err
	}
	if round.Project == nil {
		return render(c, accuracyview.RatingPage(round, ""))
	}
	return redirect(c, accuracyview.RatingURL(round.Project.ID))
}

func (s *Server) ratingShow(c echo.Context) error {
	id, err := pathID[history.ProjectID](c, "project")
	if err != nil {
		return err
	}
	round, err := s.app.Accuracy.RatingRound(ctx(c), id)
	if err != nil {
		return err
	}
	return render(c, accuracyview.RatingPage(round, ""))
}

func (s *Server) ratingSave(c echo.Context) error {
	id, err := pathID[history.ProjectID](c, "project")
	if err != nil {
		return err
	}
	similar := map[history.ProjectID]bool{}
	for name := range c.Request().PostForm {
		other, err := strconv.ParseInt(name, 10, 64)
		if rating := c.FormValue(name); err == nil && (rating == "similar" || rating == "unlike") {
			similar[history.ProjectID(other)] = rating == "similar"
		}
	}
	refusal := s.app.Accuracy.Rate(ctx(c), id, similar)
	if refusal == nil {
		return redirect(c, "/accuracy/ratings")
	}
	round, err := s.app.Accuracy.RatingRound(ctx(c), id)
	if err != nil {
		return err
	}
	maps.Copy(round.Similar, similar)
	return renderFault(c, refusal, func(message string) templ.Component {
		return accuracyview.RatingPage(round, message)
	})
}
