package web

import (
	"strings"
	"testing"
)

func (r reply) mustSay(tb testing.TB, selector string, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if got := r.Text(selector); !strings.Contains(got, text) {
			tb.Errorf("%s (status %d): no %q in %q", r.Path, r.Status, text, got)
		}
	}
}
