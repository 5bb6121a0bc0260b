package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
)

// Options are the choices of whoever runs the server.
type Options struct{}

const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"

// guard adds what every request passes through: headers, checks, and finding out who is asking.
func (s *Server) guard() {
	s.echo.Use(func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Response().Header().Set("Content-Security-Policy", contentPolicy)
			if s.app.Config.Demo {
				guest := auth.Actor{Name: "Demo Guest", Role: auth.Admin}
				c.SetRequest(c.Request().WithContext(auth.WithActor(c.Request().Context(), guest)))
			}
			return next(c)
		}
	})
}
