// Package fault gives errors a kind and a message that is safe to show to users.
// Any other error is unexpected: pages log it and show a general message.
package fault

import (
	"errors"
	"fmt"
)

// Kind says what the user can do about an error.
type Kind int

// The kinds of error.
const (
	Unexpected Kind = iota
	Invalid
	NotFound
	Conflict
	Unauthorized
	Forbidden
	TooLarge
	Throttled
	Unavailable
)

// Error is an error whose message is written for users.
type Error struct {
	Kind    Kind
	Message string
}

func (e *Error) Error() string { return e.Message }

// New returns an error of the given kind, with a message formatted as by fmt.Sprintf.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// ErrStale refuses a form whose values have changed since its page was drawn.
var ErrStale = New(Conflict, "Someone else has changed this since you opened the page.")

// KindOf returns the kind of err, or Unexpected if it has none.
func KindOf(err error) Kind {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Kind
	}
	return Unexpected
}

// Message returns what a user may be told about err.
func Message(err error) string {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Message
	}
	return "Something went wrong on the server. Its log has the cause."
}
