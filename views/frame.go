// Package views draws the pages. Its components take typed values and do no I/O.
package views

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// Frame is what surrounds every page.
type Frame struct {
	Path string
	Demo bool
}

type frameKey struct{}

// WithFrame returns a context for rendering a page within frame.
func WithFrame(ctx context.Context, frame Frame) context.Context {
	return context.WithValue(ctx, frameKey{}, frame)
}

func frameOf(ctx context.Context) Frame {
	frame, _ := ctx.Value(frameKey{}).(Frame)
	return frame
}

// may reports whether the person looking at the page has a role, so that controls they cannot use stay hidden.
func may(ctx context.Context, role auth.Role) bool { return auth.ActorFrom(ctx).Role >= role }

// Tab is one link in a row of tabs.
type Tab struct {
	Label string
	URL   string
	Also  []string // further paths that belong to it
	Role  auth.Role
}

// currentTab returns the index of the tab that covers the longest start of the path, or -1.
func currentTab(tabs []Tab, path string) int {
	current, longest := -1, 0
	for i, tab := range tabs {
		for _, prefix := range append([]string{tab.URL}, tab.Also...) {
			if len(prefix) > longest && (path == prefix || strings.HasPrefix(path, prefix+"/")) {
				current, longest = i, len(prefix)
			}
		}
	}
	return current
}

var mainTabs = []Tab{
	{Label: "Offers", URL: "/", Also: []string{"/offers"}},
	{Label: "History", URL: "/history", Also: []string{"/projects", "/customers"}},
	{Label: "Import", URL: "/imports", Role: auth.Lead},
	{Label: "Tables", URL: "/tables", Also: []string{"/cocomo"}},
	{Label: "Accuracy", URL: "/accuracy"},
	{Label: "Settings", URL: "/settings", Role: auth.Admin},
}

var settingsTabs = []Tab{
	{Label: "Firm", URL: "/settings"},
	{Label: "Rates", URL: "/settings/rates"},
	{Label: "Estimates", URL: "/settings/estimates"},
	{Label: "People", URL: "/settings/people"},
	{Label: "Backups", URL: "/settings/backups"},
}

func offerTabs(o *offer.Offer) []Tab {
	tabs := []Tab{{Label: "Jobs", URL: OfferURL(o.ID, "")}, {Label: "Price", URL: OfferURL(o.ID, "/price")}}
	if o.Status != offer.Template {
		tabs = append(tabs,
			Tab{Label: "Savings", URL: OfferURL(o.ID, "/plan")},
			Tab{Label: "Review", URL: OfferURL(o.ID, "/review")},
			Tab{Label: "Send", URL: OfferURL(o.ID, "/send"), Also: []string{OfferURL(o.ID, "/revisions")}})
	}
	if o.Status == offer.Won || o.Status == offer.Closed {
		tabs = append(tabs, Tab{Label: "Actual hours", URL: OfferURL(o.ID, "/actuals")})
	}
	return append(tabs, Tab{Label: "Changes", URL: OfferURL(o.ID, "/changes")})
}

// OfferURL returns the address of an offer's page, followed by rest.
func OfferURL(id offer.ID, rest string) string { return fmt.Sprintf("/offers/%d%s", id, rest) }

// ProjectURL returns the address of a past project's page.
func ProjectURL(id history.ProjectID) string { return fmt.Sprintf("/projects/%d", id) }

// CustomerURL returns the address of a customer's page.
func CustomerURL(name string) string { return "/customers?name=" + url.QueryEscape(name) }
