package tracker

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
)

// Hides reports whether the tracker still has any of the tasks and time entries that its lists have left out.
// It is false for a tool that does not tell hidden records from deleted ones.
func (c *Client) Hides(ctx context.Context, tasks, entries map[string]bool) (bool, error) {
	if hidden, err := c.hasAny(ctx, c.tool.taskPath, tasks); hidden || err != nil {
		return hidden, err
	}
	return c.hasAny(ctx, c.tool.entryPath, entries)
}

func (c *Client) hasAny(ctx context.Context, path string, ids map[string]bool) (bool, error) {
	if path == "" {
		return false, nil
	}
	for id := range ids {
		_, err := get(ctx, c, c.address(fmt.Sprintf(path, url.PathEscape(id)), nil), &struct{}{})
		switch {
		case err == nil, statusOf(err) == http.StatusForbidden:
			return true, nil
		case statusOf(err) != http.StatusNotFound:
			return false, err
		}
	}
	return false, nil
}
