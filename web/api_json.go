package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
)

// readJSON refuses unknown keys, since a misspelt one would silently change the advice.
func readJSON[T any](c echo.Context, into *T) error {
	decoder := json.NewDecoder(c.Request().Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return badJSON(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fault.New(fault.Invalid, "The body holds more than one JSON value.")
	}
	return nil
}

// badJSON never passes on the decoder's own words, which name Go's types.
func badJSON(err error) error {
	const notJSON = "The body is not the JSON that this address takes: "
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return fault.New(fault.Invalid, notJSON+"it must be an object.")
		}
		return fault.New(fault.Invalid, "%s cannot be a JSON %.40s.", wrong.Field,
			strings.Replace(wrong.Value, "bool", "boolean", 1))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fault.New(fault.Invalid, notJSON+"there is a mistake at byte %d.", syntax.Offset)
	}
	if date, ok := errors.AsType[*time.ParseError](err); ok {
		return fault.New(fault.Invalid, "%.40q is not a date. Write one as 2027-01-31.", date.Value)
	}
	// The decoder has no type for this error.
	if key, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return fault.New(fault.Invalid, notJSON+"it has the unknown field %.60s.", key)
	}
	return fault.New(fault.Invalid, notJSON+"it is empty or cut short.")
}
