package query

import (
	"regexp"
	"strings"

	"precedent/internal/history"
)

const dots = ".."

type tokenKind int

const (
	word tokenKind = iota
	between
	questionMark
)

type token struct {
	kind   tokenKind
	text   string
	spaced bool // something separates it from the token before
}

// The parts of a line. Word processors turn quotation marks and three dots into their
// typographic forms. A comma between digits stays in its word, so that 1,5 is never two values.
var (
	gapPattern    = regexp.MustCompile(`^[\s\p{Z}\x{85}\v,;]+`)
	quotedPattern = regexp.MustCompile(`^(?:"((?:[^"]|"")*)"|[“„]([^“”]*)[“”])`)
	dotsPattern   = regexp.MustCompile(`^(?:\.{2,}|…)`)
	wordPattern   = regexp.MustCompile(`^(?:\d(?:,\d)+|\.?[^\s\p{Z}\x{85}\v,;"“„.…])+`)
)

// scan cuts a line into tokens, up to a comment. It reports whether all quotation marks are closed.
func scan(line string) (tokens []token, closed bool) {
	for {
		gap := gapPattern.FindString(line)
		line = line[len(gap):]
		if line == "" || line[0] == '#' || line[0] == '%' {
			return tokens, true
		}
		next, length := firstToken(line)
		if length == 0 {
			return nil, false
		}
		next.spaced = gap != ""
		tokens = append(tokens, next)
		line = line[length:]
	}
}

func firstToken(line string) (first token, length int) {
	if line[0] == '?' {
		return token{kind: questionMark, text: "?"}, 1
	}
	if match := quotedPattern.FindStringSubmatch(line); match != nil {
		return token{text: history.Tidy(strings.ReplaceAll(match[1], `""`, `"`) + match[2])}, len(match[0])
	}
	if match := dotsPattern.FindString(line); match != "" {
		return token{kind: between, text: dots}, len(match)
	}
	length = len(wordPattern.FindString(line))
	if rest := line[length:]; strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, dots) {
		length++ // a full stop that ends a word, as in "Ltd."
	}
	return token{text: history.Tidy(line[:length])}, length
}
