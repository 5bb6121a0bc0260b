package service

import (
	"strings"
	"unicode/utf8"
)

// How many letters a shortened word may keep. Longer starts are often words of their own: "test" is no "testimonial".
const (
	sureLetters    = 3
	guessedLetters = 6
	fewestLetters  = 3
)

// shortens reports whether two titles differ only in where words are parted, and in words that are cut off after
// at most so many letters, as "Frontend dev" and "Front-end development" do. One word must be written out in both.
func shortens(a, b []string, letters int) bool {
	written := false
	for len(a) > 0 && len(b) > 0 {
		inA, inB := 1, 1
		switch {
		case a[0] == b[0]:
			written = true
		case len(b) > 1 && a[0] == b[0]+b[1]:
			written, inB = true, 2
		case len(a) > 1 && b[0] == a[0]+a[1]:
			written, inA = true, 2
		case !starts(a[0], b[0], letters) && !starts(b[0], a[0], letters):
			return false
		}
		a, b = a[inA:], b[inB:]
	}
	return written && len(a) == len(b)
}

// starts leaves out figures, since "Sprint 100" is not short for "Sprint 1002".
func starts(short, long string, letters int) bool {
	if !strings.HasPrefix(long, short) || strings.ContainsAny(long, "0123456789") {
		return false
	}
	kept := utf8.RuneCountInString(short)
	return kept >= fewestLetters && kept <= letters
}
