// Package tracker reads projects, estimates and time entries from a firm's tracker, a page at a time.
// It only ever sends GET requests, and only to the address that it was given.
package tracker

import (
	"context"
	"net/http"
	"slices"

	"golang.org/x/time/rate"

	"precedent/internal/history"
)

// Tool is a kind of tracker.
type Tool struct {
	Name  string // is stored, and is also that of the tool's import format
	Title string
	// Tickets says that its tasks are numbered tickets, and not the activities of a project.
	Tickets bool

	// Address is filled into a new connection's form, and Example is shown beside it.
	Address, Example string
	// These explain the fields of the form. One that is empty is not asked for.
	TokenHelp, EmailHelp, AccountHelp string
	// Groups names what the tool sorts projects into, if it has no customers.
	Groups string

	api       string // follows the address
	limit     rate.Limit
	authorize func(Access, http.Header)
	identify  func(context.Context, *Client) (Owner, error)
	lists     []list
	// These lead to one task or time entry, in a tool that answers 404 there only if it was deleted.
	taskPath, entryPath string
}

// Tools are the trackers that can be connected.
var Tools = []*Tool{redmine, jira, kimai, harvest, moco}

// Named returns the tool of a name, or nil.
func Named(name string) *Tool {
	if i := slices.IndexFunc(Tools, func(tool *Tool) bool { return tool.Name == name }); i >= 0 {
		return Tools[i]
	}
	return nil
}

// Owner is whose token it is, as far as the tracker says.
type Owner struct {
	Person
	Admin bool `json:"admin,omitempty"` // so no project is hidden from them
}

// Cursor is how far a reading has come. It can be stored, and taken up again by another Client.
type Cursor struct {
	// Since leaves out the time entries before a day, and perhaps the tasks that have not changed since.
	// The zero day reads everything.
	Since history.Date `json:"since,omitzero"`
	List  int          `json:"list,omitempty"`
	At    string       `json:"at,omitempty"` // the tool's own mark of a page; empty for the first
	Done  bool         `json:"done,omitempty"`
}

// list reads the page of a list that a cursor is at, and returns the mark of the next, or "" after the last.
type list func(ctx context.Context, c *Client, cursor Cursor, into *Records) (next string, _ error)

// Identify makes sure that the tracker accepts the token. Some answer a wrong one with their public view.
func (c *Client) Identify(ctx context.Context) (Owner, error) { return c.tool.identify(ctx, c) }

// Read returns the page that a cursor is at, and the cursor of the next.
func (c *Client) Read(ctx context.Context, cursor Cursor) (Records, Cursor, error) {
	var page Records
	next, err := c.tool.lists[cursor.List](ctx, c, cursor, &page)
	switch {
	case err != nil:
		return Records{}, cursor, err
	case next != "" && next == cursor.At:
		return Records{}, cursor, c.unreadable("it gives the same page again and again")
	case !page.sound():
		return Records{}, cursor, c.unreadable("a record lacks its ID, its day or believable hours")
	}
	if cursor.At = next; next == "" {
		cursor.List++
		cursor.Done = cursor.List == len(c.tool.lists)
	}
	return page, cursor, nil
}
