package tracker

import (
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"precedent/internal/fault"
	"precedent/internal/words"
)

// Failure is why a tracker could not be read. It wraps a fault, which is fault.Unavailable or fault.Throttled
// if the same request may work later. It quotes no reply's body, since that may repeat the token.
type Failure struct {
	status int           // of the reply, if there was one
	Pause  time.Duration // that the tracker has asked for
	cause  error
}

func (f *Failure) Error() string { return f.cause.Error() }
func (f *Failure) Unwrap() error { return f.cause }

func newFailure(kind fault.Kind, format string, args ...any) *Failure {
	return &Failure{cause: fault.New(kind, format, args...)}
}

func (c *Client) unreadable(why string) error {
	return newFailure(fault.Invalid, "The reply from %s cannot be read: %s. Check the address.", c.tool.Title, why)
}

func (c *Client) lacksList() error { return c.unreadable("it lacks the list that was asked for") }

func (c *Client) elsewhere(address *url.URL) *Failure {
	host := strings.ReplaceAll(origin(address), strings.ToLower(string(c.access.Token)), hiddenToken)
	return newFailure(fault.Invalid,
		"%s points to %s, and the token goes to no other address than the one that you gave. "+
			"If that is your tracker, change the address.", c.tool.Title, words.Quoted(host))
}

// unreachable explains why no whole reply came.
func (c *Client) unreachable(err error) error {
	_, noName := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	network, _ := errors.AsType[net.Error](err)
	switch title := c.tool.Title; {
	case errors.Is(err, errTooLarge):
		return c.unreadable("it is larger than " + words.SizeLimit(c.limits.ReplySize))
	case errors.Is(err, http.ErrSchemeMismatch):
		return newFailure(fault.Invalid, "%s does not answer in HTTPS at this address.", title)
	case untrusted:
		return newFailure(fault.Unavailable,
			"The certificate of %s is not trusted by this server. It may have expired, or be your firm's own.", title)
	case noName:
		return newFailure(fault.Unavailable, "The host name of %s cannot be found. Check the address.", title)
	case network != nil && network.Timeout():
		return newFailure(fault.Unavailable, "%s took too long to answer.", title)
	default:
		return newFailure(fault.Unavailable, "%s cannot be reached at this address, or broke off its answer.", title)
	}
}

// refusal explains a reply that is not 200.
func (c *Client) refusal(reply *http.Response) error {
	var f *Failure
	target, noTarget := reply.Location()
	switch title, status := c.tool.Title, reply.StatusCode; {
	case status == http.StatusUnauthorized:
		f = newFailure(fault.Invalid, "%s does not accept the token. It may be mistyped, expired or revoked.", title)
	case status == http.StatusForbidden:
		f = newFailure(fault.Invalid, "%s does not let this token read. Its user lacks a right, or the API is off.",
			title)
	case status == http.StatusNotFound:
		f = newFailure(fault.Invalid, "The API of %s is not at this address.", title)
	case status == http.StatusTooManyRequests:
		f = newFailure(fault.Throttled, "%s has had too many requests, and asks for a pause.", title)
	case status >= http.StatusInternalServerError:
		f = newFailure(fault.Unavailable, "%s has trouble of its own (status %d).", title, status)
	case noTarget == nil && !c.isOwn(target):
		f = c.elsewhere(target)
	default:
		f = newFailure(fault.Invalid, "%s refuses the request (status %d).", title, status)
	}
	f.status, f.Pause = reply.StatusCode, pauseAskedBy(reply)
	return f
}

// statusOf returns the status of the reply that a request has failed with, or 0.
func statusOf(err error) int {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f.status
	}
	return 0
}

// isDenied reports whether the tracker has said that something is not there for this token.
func isDenied(err error) bool {
	return statusOf(err) == http.StatusForbidden || statusOf(err) == http.StatusNotFound
}
