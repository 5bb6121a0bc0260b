package web

import (
	"bytes"
	"context"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/requests"
)

// keyHeader names the key that a page makes up for each change. It is long and random, and known to that page alone.
const keyHeader = "Idempotency-Key"

// repeatedHeaders are those of a reply that must come again with it.
var repeatedHeaders = []string{echo.HeaderContentType, echo.HeaderSetCookie, "Hx-Redirect", "Hx-Refresh"}

// once acts on a change once, however often a page sends it. A form gets its first reply again, which may hold a
// link or a sign-in. Otherwise the status 208 says that the change has been made.
func (s *Server) once(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		key := c.Request().Header.Get(keyHeader)
		if key == "" || c.Request().Method != http.MethodPost || !scripted(c) {
			return next(c)
		}
		// The change is finished even if its reply can no longer be delivered, so that the next try finds it made.
		reply, repeated, err := s.app.Requests.Once(context.WithoutCancel(ctx(c)), key, c.Request().URL.Path,
			func(keyed context.Context) (*requests.Reply, error) {
				c.SetRequest(c.Request().WithContext(keyed))
				return record(c, next)
			})
		switch {
		case err != nil || !repeated:
			return err
		case reply == nil:
			return c.String(http.StatusAlreadyReported, "That had arrived already. Reload the page to see the result.")
		}
		for name, values := range reply.Header {
			c.Response().Header()[name] = slices.Clone(values)
		}
		c.Response().WriteHeader(reply.Status)
		_, err = c.Response().Write(reply.Body)
		return err
	}
}

// record runs a handler, and returns the reply to a form. A part of a page is soon outdated, and is not kept.
func record(c echo.Context, handler echo.HandlerFunc) (*requests.Reply, error) {
	if wantsFragment(c) {
		return nil, explained(handler(c))
	}
	response := c.Response()
	copying := &copyingWriter{ResponseWriter: response.Writer}
	response.Writer = copying
	defer func() { response.Writer = copying.ResponseWriter }()
	if err := handler(c); err != nil && !response.Committed {
		return nil, explained(err)
	}
	reply := &requests.Reply{Status: response.Status, Header: http.Header{}, Body: copying.copy.Bytes()}
	for _, name := range repeatedHeaders {
		if values := response.Header().Values(name); len(values) > 0 {
			reply.Header[name] = slices.Clone(values)
		}
	}
	return reply, nil
}

type copyingWriter struct {
	http.ResponseWriter
	copy bytes.Buffer
}

func (w *copyingWriter) Write(content []byte) (int, error) {
	w.copy.Write(content)
	return w.ResponseWriter.Write(content)
}

// Unwrap lets an upload reach the connection's deadlines.
func (w *copyingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
