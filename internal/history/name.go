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
