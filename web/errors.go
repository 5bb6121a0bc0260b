package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
	"precedent/internal/words"
	"precedent/views/ui"
)

var statusOf = map[fault.Kind]int{
	fault.Unexpected:   http.StatusInternalServerError,
	fault.Invalid:      http.StatusUnprocessableEntity,
	fault.NotFound:     http.StatusNotFound,
	fault.Conflict:     http.StatusConflict,
	fault.Unauthorized: http.StatusUnauthorized,
	fault.Forbidden:    http.StatusForbidden,
	fault.TooLarge:     http.StatusRequestEntityTooLarge,
	fault.Throttled:    http.StatusTooManyRequests,
	fault.Unavailable:  http.StatusServiceUnavailable,
}

var errorTitles = map[fault.Kind]string{
	fault.Unexpected: "That went wrong",
	fault.NotFound:   "Not found",
	fault.Forbidden:  "Not allowed",
	fault.TooLarge:   "Too large",
}

// badBody explains a request whose body could not be read.
func badBody(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fault.New(fault.TooLarge, "That is too much to send at once. The limit is %s.",
			words.SizeLimit(tooLarge.Limit))
	}
	if fault.KindOf(err) == fault.TooLarge {
		return err
	}
	return fault.New(fault.Invalid, "The request could not be read.")
}

// explained gives the errors of Echo and net/http a kind and a message.
func explained(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return badBody(err)
	}
	if known, ok := errors.AsType[*echo.HTTPError](err); ok && known.Code < http.StatusInternalServerError {
		if known.Code == http.StatusNotFound || known.Code == http.StatusMethodNotAllowed {
			return fault.New(fault.NotFound, "There is no page at this address.")
		}
		return badBody(err)
	}
	return err
}

// showError is the one place that turns an error into a reply.
func (s *Server) showError(err error, c echo.Context) {
	request := c.Request()
	if errors.Is(err, context.Canceled) && request.Context().Err() != nil {
		return // the browser has moved on
	}
	err = explained(err)
	kind, message := fault.KindOf(err), fault.Message(err)
	if kind == fault.Unexpected || kind == fault.Unavailable {
		s.app.Config.Log.Error("request failed", "method", request.Method, "route", c.Path(), "error", err)
	}
	if c.Response().Committed {
		return
	}
	c.Response().Header().Del(echo.HeaderContentDisposition)
	switch status := statusOf[kind]; {
	case strings.HasPrefix(request.URL.Path, "/api/"):
		err = c.JSON(status, struct {
			Error string `json:"error"`
		}{message})
	case scripted(c):
		err = c.String(status, message)
	case kind == fault.Unauthorized && request.Method == http.MethodGet:
		err = redirect(c, "/sign-in?next="+url.QueryEscape(request.URL.RequestURI()))
	default:
		title, ok := errorTitles[kind]
		if !ok {
			title = "That did not work"
		}
		err = renderStatus(c, status, ui.ErrorPage(title, message))
	}
	if err != nil {
		s.app.Config.Log.Warn("reply failed", "route", c.Path(), "error", err)
	}
}
