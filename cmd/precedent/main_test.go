package main

import (
	"bytes"
	"strings"
	"testing"
)

// run runs the program in this process, and returns its standard output and standard error.
func run(tb testing.TB, args ...string) (stdout, stderr string, err error) {
	tb.Helper()
	var out, messages bytes.Buffer
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&messages)
	err = root.ExecuteContext(tb.Context())
	return out.String(), messages.String(), err
}

func TestVersionAndCompletion(t *testing.T) {
	for args, want := range map[string]string{"--version": "precedent version ", "completion bash": "__start_precedent"} {
		if out, _, err := run(t, strings.Fields(args)...); err != nil || !strings.Contains(out, want) {
			t.Errorf("precedent %s: got %.60q, %v; want %q in it", args, out, err, want)
		}
	}
}
