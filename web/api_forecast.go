package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/running"
)

func (s *Server) apiForecasts(c echo.Context) error {
	query := running.Query{Lead: c.QueryParam("lead"), AtRisk: c.QueryParam("at_risk") == "true"}
	projects, err := s.app.Running.List(ctx(c), query)
	if err != nil {
		return err
	}
	published := make([]running.Published, len(projects))
	for i, project := range projects {
		published[i] = project.Published()
	}
	return c.JSON(http.StatusOK, struct {
		Projects []running.Published `json:"projects"`
	}{published})
}
