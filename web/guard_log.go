package web

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// logRequest logs the route and never the address, whose query may hold a link's secret or a customer's name.
func (s *Server) logRequest(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		if isRoutine(c) && c.Response().Status == http.StatusOK {
			return nil
		}
		s.app.Config.Log.LogAttrs(ctx(c), slog.LevelInfo, "request",
			slog.String("method", c.Request().Method), slog.String("route", c.Path()),
			slog.Int("status", c.Response().Status), slog.Float64("ms", float64(time.Since(began).Microseconds())/1000),
			slog.Int64("person", actor(c).ID), slog.String("client", c.RealIP()))
		return nil
	}
}

func (s *Server) healthShow(c echo.Context) error {
	if err := s.app.Health(ctx(c)); err != nil {
		s.app.Config.Log.Error("unhealthy", "error", err)
		return c.String(http.StatusServiceUnavailable, "failing: see the log\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
