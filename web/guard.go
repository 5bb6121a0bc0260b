package web

import (
	"compress/gzip"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"precedent/internal/app"
	"precedent/internal/fault"
)

// Options are the choices of whoever runs the server.
type Options struct {
	Origin  string         // where people reach the server, like https://offers.example.com; empty if each request says it
	Proxies []netip.Prefix // whose X-Forwarded-For header is believed
}

var safetyHeaders = map[string]string{
	"Content-Security-Policy":      "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store", // static files say otherwise
}

// guard adds what every request passes through: headers, checks, and finding out who is asking.
func (s *Server) guard() {
	s.echo.IPExtractor = clientExtractor(s.options.Proxies)
	s.echo.Use(s.logRequest, s.protect, s.identify, compress(), s.once)
}

func (s *Server) protect(next echo.HandlerFunc) echo.HandlerFunc {
	var origins http.CrossOriginProtection
	return func(c echo.Context) error {
		request, header := c.Request(), c.Response().Header()
		for name, value := range safetyHeaders {
			header.Set(name, value)
		}
		if strings.HasPrefix(s.options.Origin, "https:") {
			header.Set(echo.HeaderStrictTransportSecurity, "max-age=31536000")
		}
		// Another site's name can be made to resolve to this machine, and the demo has no sign-in to stop it.
		if s.app.Config.Demo && !IsLoopback(request.Host) {
			return fault.New(fault.Forbidden, "The demo answers only at localhost.")
		}
		// A proxy may have changed the Host header that the check compares the origin with.
		ownOrigin := s.options.Origin != "" && request.Header.Get(echo.HeaderOrigin) == s.options.Origin
		if !ownOrigin && origins.Check(request) != nil {
			return fault.New(fault.Forbidden, "This request came from another site, so it was refused.")
		}
		return app.Explain(next(c))
	}
}

// IsLoopback reports whether a host, with or without a port, can only mean this machine.
func IsLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}

// compress shrinks larger replies that cross a network. On loopback it would only cost time.
func compress() echo.MiddlewareFunc {
	return middleware.GzipWithConfig(middleware.GzipConfig{
		Level: gzip.BestSpeed, MinLength: 1400,
		Skipper: func(c echo.Context) bool {
			return strings.HasPrefix(c.Path(), "/static/") || c.Path() == backupRoute || clientAddress(c).IsLoopback()
		},
	})
}
