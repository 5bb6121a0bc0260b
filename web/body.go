package web

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/words"
)

// The limits of a request without files. They must admit whatever the limits of its fields do, and a character can
// take 12 bytes in a form or in JSON.
const (
	maxForm = 2 << 20 // bytes
	// maxList is for a whole list at once. The longest is the rates, with 1.5 million characters.
	maxList = 20 << 20
	// maxListValues leaves room for a box ticked for each value of a plan's query.
	maxListValues = 300_000
)

// uploadTime is how long a request with files may take to arrive and be answered.
const uploadTime = 15 * time.Minute

// post adds a route for a form. The form is parsed first, since FormValue would hide that it was too large.
func (s *Server) post(path string, role auth.Role, handler echo.HandlerFunc) {
	s.route(Route{http.MethodPost, path, role}, func(c echo.Context) error {
		if err := limitBody(c, maxForm); err != nil {
			return err
		}
		if err := c.Request().ParseForm(); err != nil {
			return badBody(err)
		}
		return handler(c)
	})
}

// postList is post for a form that holds a whole list.
func (s *Server) postList(path string, role auth.Role, handler echo.HandlerFunc) {
	s.upload(path, role, maxList, func(c echo.Context) (err error) {
		request := c.Request()
		if request.PostForm, err = readList(request.Body); err != nil {
			return err
		}
		if err := request.ParseForm(); err != nil { // adds the address's values
			return badBody(err)
		}
		return handler(c)
	})
}

// readList parses a form one value at a time, since url.ParseQuery refuses more than 10,000.
func readList(body io.Reader) (url.Values, error) {
	var content strings.Builder
	if _, err := io.Copy(&content, body); err != nil {
		return nil, badBody(err)
	}
	if strings.Count(content.String(), "&") >= maxListValues {
		return nil, fault.New(fault.TooLarge, "A form may have at most %s values.", words.Number(maxListValues))
	}
	form := url.Values{}
	for pair := range strings.SplitSeq(content.String(), "&") {
		parsed, err := url.ParseQuery(pair)
		if err != nil {
			return nil, badBody(err)
		}
		for name, values := range parsed {
			form[name] = append(form[name], values...)
		}
	}
	return form, nil
}

// upload adds a route whose handler reads a body of up to limit bytes itself.
func (s *Server) upload(path string, role auth.Role, limit int64, handler echo.HandlerFunc) {
	s.route(Route{http.MethodPost, path, role}, func(c echo.Context) error {
		if err := limitBody(c, limit); err != nil {
			return err
		}
		// Only a real connection has deadlines, so there is nothing to do about an error.
		controller, deadline := http.NewResponseController(c.Response()), time.Now().Add(uploadTime)
		_ = controller.SetReadDeadline(deadline)
		_ = controller.SetWriteDeadline(deadline)
		return handler(c)
	})
}

// largeAtOnce is more than one so that a slow line does not hold up everyone else.
const largeAtOnce = 2

// inTurn lets a large upload wait, unread, while others are worked on. Each takes a multiple of its size in memory.
func (s *Server) inTurn(handler echo.HandlerFunc) echo.HandlerFunc {
	const small = 1 << 20
	return func(c echo.Context) error {
		if size := c.Request().ContentLength; size < 0 || size > small {
			if err := s.large.Acquire(ctx(c), 1); err != nil {
				return err
			}
			defer s.large.Release(1)
		}
		return handler(c)
	}
}

func limitBody(c echo.Context, limit int64) error {
	request := c.Request()
	if request.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	request.Body = http.MaxBytesReader(c.Response(), request.Body, limit)
	return nil
}
