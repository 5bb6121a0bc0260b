package tracker

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/time/rate"
)

// Limits bound what a Client waits for and reads.
type Limits struct {
	Reply     time.Duration // from sending a request to the last byte of its reply
	ReplySize int64         // in bytes, after decompression
	Retries   int
	// FirstPause doubles with each retry. A tracker that names its own pause is obeyed, up to LongestPause.
	FirstPause, LongestPause time.Duration
}

// DefaultLimits are those for reading a tracker. The pauses add up to 126 s, which outlasts MOCO's two minutes.
var DefaultLimits = Limits{
	Reply: time.Minute, ReplySize: 32 << 20, Retries: 6, FirstPause: 2 * time.Second, LongestPause: 3 * time.Minute,
}

// burst is how many requests go out before a tool's rate holds. Each rate leaves room for it in the tool's quota.
const burst = 20

const mostRedirects = 5

// Client reads one tracker. It is not safe for concurrent use.
type Client struct {
	tool    *Tool
	access  Access
	limits  Limits
	http    *retryablehttp.Client
	limiter *rate.Limiter
}

// NewClient returns a client for an access that the tool has tidied. Close it after use.
func NewClient(tool *Tool, access Access, limits Limits) *Client {
	c := &Client{
		tool: tool, access: access, limits: limits,
		http: retryablehttp.NewClient(), limiter: rate.NewLimiter(tool.limit, burst),
	}
	c.http.Logger = nil
	c.http.RetryMax, c.http.RetryWaitMin, c.http.RetryWaitMax = limits.Retries, limits.FirstPause, limits.LongestPause
	c.http.CheckRetry, c.http.ErrorHandler = c.shouldRetry, retryablehttp.PassthroughErrorHandler
	c.http.PrepareRetry = func(request *http.Request) error { return c.limiter.Wait(request.Context()) }
	c.http.HTTPClient.Timeout = limits.Reply
	// net/http would send a header of Redmine's to any host, and Authorization to another port or a subdomain.
	c.http.HTTPClient.CheckRedirect = func(request *http.Request, via []*http.Request) error {
		if !c.isOwn(request.URL) || len(via) > mostRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}
	return c
}

// Close ends the client's connections.
func (c *Client) Close() { c.http.HTTPClient.CloseIdleConnections() }

// isOwn reports whether an address has the scheme, host and port that the token was given for.
func (c *Client) isOwn(address *url.URL) bool {
	return strings.HasPrefix(c.access.Address+"/", origin(address)+"/")
}

func origin(address *url.URL) string { return address.Scheme + "://" + strings.ToLower(address.Host) }

func (c *Client) shouldRetry(ctx context.Context, reply *http.Response, err error) (bool, error) {
	if pauseAskedBy(reply) > c.limits.LongestPause || errors.Is(err, errTooLarge) ||
		errors.Is(err, http.ErrSchemeMismatch) {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, reply, err)
}

// pauseAskedBy returns what a reply's Retry-After says, or 0.
func pauseAskedBy(reply *http.Response) time.Duration {
	return retryablehttp.DefaultBackoff(0, 0, 0, reply)
}

// address returns that of a path of the API.
func (c *Client) address(path string, query url.Values) string {
	return strings.TrimSuffix(c.access.Address+c.tool.api+path+"?"+query.Encode(), "?")
}

var errTooLarge = errors.New("reply too large")

// get decodes the JSON at an address, which may come from a reply, and returns the reply's header.
func get[T any](ctx context.Context, c *Client, address string, into *T) (http.Header, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, c.unreadable("its link to the next page is no address")
	}
	if !c.isOwn(request.URL) {
		return nil, c.elsewhere(request.URL)
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "Precedent")
	c.tool.authorize(c.access, request.Header)
	var body []byte
	request.SetResponseHandler(func(reply *http.Response) (err error) { // so that a reply that breaks off is retried
		defer reply.Body.Close()
		if body, err = io.ReadAll(io.LimitReader(reply.Body, c.limits.ReplySize+1)); int64(len(body)) > c.limits.ReplySize {
			return errTooLarge
		}
		return err
	})
	if err := c.limiter.Wait(ctx); err != nil {
		return nil, err
	}
	reply, err := c.http.Do(request)
	if reply != nil {
		defer reply.Body.Close()
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, c.unreachable(err)
	case reply.StatusCode != http.StatusOK:
		return nil, c.refusal(reply)
	case json.Unmarshal(body, into) != nil:
		return nil, c.unreadable("it is not what its API sends")
	}
	return reply.Header, nil
}
