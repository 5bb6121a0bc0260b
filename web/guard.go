package web

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/internal/fault"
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
				if !IsLoopback(c.Request().Host) {
					return fault.New(fault.Forbidden, "The demo answers only at localhost.")
				}
				guest := auth.Actor{Name: "Demo Guest", Role: auth.Admin}
				c.SetRequest(c.Request().WithContext(auth.WithActor(c.Request().Context(), guest)))
			}
			return next(c)
		}
	})
}

// IsLoopback reports whether a host, with or without a port, can only mean this machine.
func IsLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}
