// Package ui holds what every page is made of: the frame, components, chart scales and the addresses of records.
// Like the packages beside it, which draw one area each, it takes typed values, and neither reads nor parses.
package ui

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"precedent/internal/auth"
	"precedent/internal/curation"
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

// FrameOf returns the frame that a page is being rendered in.
func FrameOf(ctx context.Context) Frame {
	frame, _ := ctx.Value(frameKey{}).(Frame)
	return frame
}

// May reports whether the person looking at the page has a role, so that controls they cannot use stay hidden.
func May(ctx context.Context, role auth.Role) bool { return auth.ActorFrom(ctx).Role >= role }

// Is reports whether a name is that of the person looking at the page.
func Is(ctx context.Context, name string) bool {
	return history.Fold(auth.ActorFrom(ctx).Name) == history.Fold(name)
}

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
	{Label: "Business", URL: BusinessURL},
	{Label: "History", URL: "/history", Also: []string{"/projects", "/customers"}},
	{Label: "Catalogue", URL: CatalogueURL},
	{Label: "Import", URL: "/imports", Role: auth.Lead},
	{Label: "Analysis", URL: "/accuracy", Also: []string{"/tables", "/cocomo"}},
	{Label: "Settings", URL: "/settings", Role: auth.Admin},
}

var analysisTabs = []Tab{
	{Label: "Accuracy", URL: "/accuracy"},
	{Label: "Rate similar projects", URL: "/accuracy/ratings", Role: auth.Lead},
	{Label: "Tables", URL: "/tables"},
}

var settingsTabs = []Tab{
	{Label: "Firm", URL: "/settings"},
	{Label: "Text blocks", URL: "/settings/texts"},
	{Label: "Rates", URL: "/settings/rates"},
	{Label: "Estimates", URL: "/settings/estimates"},
	{Label: "People", URL: "/settings/people"},
	{Label: "Connections", URL: "/settings/connections"},
	{Label: "Mail", URL: "/settings/mail"},
	{Label: "Backups", URL: "/settings/backups"},
}

// OfferURL returns the address of an offer's page, followed by rest.
func OfferURL(id offer.ID, rest string) string { return fmt.Sprintf("/offers/%d%s", id, rest) }

// ProjectURL returns the address of a past project's page.
func ProjectURL(id history.ProjectID) string { return fmt.Sprintf("/projects/%d", id) }

// BusinessURL is the address of the owner's page.
const BusinessURL = "/business"

// PairsURL is the address of the jobs that wait to be paired.
const PairsURL = "/history/pairs"

// CatalogueURL is the address of the firm's services.
const CatalogueURL = "/catalogue"

// ServiceURL returns the address of a service's page.
func ServiceURL(key curation.ServiceKey) string {
	return CatalogueURL + "/service?key=" + url.QueryEscape(string(key))
}

// CustomerURL returns the address of a customer's page.
func CustomerURL(name string) string { return "/customers?name=" + url.QueryEscape(name) }
