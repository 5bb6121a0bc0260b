package history

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Tidy returns a typed name as it is stored: in NFC, with single spaces and none at the ends.
func Tidy(name string) string {
	return strings.Join(strings.Fields(norm.NFC.String(name)), " ")
}

// Fold returns the form in which two names are compared: tidy and in lower case.
func Fold(name string) string { return strings.ToLower(Tidy(name)) }

// Memo remembers what compute makes of each name, since a history repeats few names very often.
// The function that it returns is not safe for concurrent use.
func Memo[T any](compute func(string) T) func(string) T {
	const mostRemembered = 1 << 15 // names beyond so many hardly recur
	seen := map[string]T{}
	return func(name string) T {
		value, ok := seen[name]
		if !ok {
			value = compute(name)
			if len(seen) < mostRemembered {
				seen[name] = value
			}
		}
		return value
	}
}
