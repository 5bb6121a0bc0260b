package web

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"strconv"
	"sync"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/views/ui"
)

func ctx(c echo.Context) context.Context { return c.Request().Context() }

func actor(c echo.Context) auth.Actor { return auth.ActorFrom(ctx(c)) }

// scripted reports whether a page's script is asking, which shows a message itself and follows a header to another page.
func scripted(c echo.Context) bool {
	header := c.Request().Header
	return header.Get("HX-Request") == "true" && header.Get("HX-History-Restore-Request") != "true"
}

// wantsFragment reports whether a script is asking for part of a page. One that sends an ordinary form wants all of it.
func wantsFragment(c echo.Context) bool {
	return scripted(c) && c.Request().Header.Get("HX-Boosted") != "true"
}

func render(c echo.Context, view templ.Component) error { return renderStatus(c, http.StatusOK, view) }

// renderStatus draws a view whole before sending any of it, so a failure never leaves half a page.
func renderStatus(c echo.Context, status int, view templ.Component) error {
	buffer := templ.GetBuffer()
	defer templ.ReleaseBuffer(buffer)
	if err := view.Render(ctx(c), buffer); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return c.HTMLBlob(status, buffer.Bytes())
}

// renderFault shows a form again with err's message, if the user can mend it. Other errors are passed on.
func renderFault(c echo.Context, err error, view func(message string) templ.Component) error {
	if errors.Is(err, fault.ErrStale) {
		return err // the page's script lays what was typed over the newer values
	}
	switch kind := fault.KindOf(err); kind {
	case fault.Invalid, fault.Conflict, fault.TooLarge, fault.Throttled:
		return renderStatus(c, statusOf[kind], view(fault.Message(err)))
	default:
		return err
	}
}

const documentsAtOnce = 3

// fewAtOnce lets requests for an offer's document take turns, since the longest takes hundreds of megabytes to draw.
// A turn ends when the reply begins, so a slow line holds up nobody.
func (s *Server) fewAtOnce(handler echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.drawing.Acquire(ctx(c), 1); err != nil {
			return err
		}
		leave := sync.OnceFunc(func() { s.drawing.Release(1) })
		defer leave()
		c.Response().Before(leave)
		return handler(c)
	}
}

// redirect sends the browser to another page, whether a form or htmx asked.
func redirect(c echo.Context, address string) error {
	if scripted(c) {
		c.Response().Header().Set("HX-Redirect", address)
		return c.NoContent(http.StatusNoContent)
	}
	return c.Redirect(http.StatusSeeOther, address)
}

// download marks the reply as a file to save. The name may hold any character.
func download(c echo.Context, name string) {
	c.Response().Header().Set(echo.HeaderContentDisposition,
		mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// pathID reads a number from the address.
func pathID[T ~int | ~int64](c echo.Context, name string) (T, error) {
	id, err := strconv.ParseInt(c.Param(name), 10, 64)
	if err != nil {
		return 0, echo.ErrNotFound
	}
	return T(id), nil
}

// formID reads a number that a page put into a form or query. It is 0 if there is none.
func formID[T ~int | ~int64](c echo.Context, name string) T {
	id, err := strconv.ParseInt(c.FormValue(name), 10, 64)
	if err != nil {
		return 0
	}
	return T(id)
}

// formIDs reads the IDs of the boxes of one name that were ticked.
func formIDs[T ~int | ~int64](c echo.Context, name string) (ids []T, _ error) {
	form, err := c.FormParams()
	if err != nil {
		return nil, badBody(err)
	}
	for _, value := range form[name] {
		id, err := strconv.ParseInt(value, 10, 64)
		if err != nil {
			return nil, badBody(err)
		}
		ids = append(ids, T(id))
	}
	return ids, nil
}

// pagerOf returns the page of a list that the address asks for.
func pagerOf(c echo.Context, size int) ui.Pager {
	const lastPage = 1 << 20
	number := min(max(formID[int](c, "page"), 1), lastPage) - 1
	return ui.Pager{Path: c.Request().URL.Path, Query: c.QueryParams(), Number: number, Size: size}
}
