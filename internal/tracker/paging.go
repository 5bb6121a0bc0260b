package tracker

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
)

// nextOffset returns the mark of the page after one that is counted by its first record, or "" after the last.
// A page may be shorter than was asked for, so only the total ends a list.
func (c *Client) nextOffset(at string, got int, total *int) (string, error) {
	offset, _ := strconv.Atoi(at) // the first page has no mark
	switch {
	case total == nil:
		return "", c.lacksList()
	case offset+got >= *total:
		return "", nil
	case got == 0:
		return "", c.unreadable("a list ends before the total that it states")
	}
	return strconv.Itoa(offset + got), nil
}

// linked returns the address of the page that a cursor is at, in a list whose pages link to the next.
func (c *Client) linked(cursor Cursor, path string, query url.Values) string {
	return cmp.Or(cursor.At, c.address(path, query))
}

var nextInLink = regexp.MustCompile(`<([^>]*)>[^,<]*;\s*rel="?next\b`)

// nextLink returns the next page in a Link header, or "".
func nextLink(header http.Header) string {
	for _, links := range header.Values("Link") {
		if found := nextInLink.FindStringSubmatch(links); found != nil {
			return found[1]
		}
	}
	return ""
}
