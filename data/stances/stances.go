// Package stances holds sentences in which a customer asks for a thing, rules it out, or speaks of something else.
// They are invented, model-written and model-labelled. The reader of briefings learns from them how people say so.
//
// Each language has a file of three sections, with a sentence a line. A lone _ stands for the thing.
package stances

import (
	"embed"
	"strings"
)

//go:embed *.txt
var files embed.FS

// Label is what a sentence does.
type Label int

// The labels, in the order of a file's sections.
const (
	Wanted Label = iota
	Refused
	Other
	Labels // their number
)

// Sentences returns the sentences of "en", "de" or "fr" by their label. Any other language has none.
func Sentences(language string) (sentences [Labels][]string) {
	content, err := files.ReadFile(language + ".txt")
	if err != nil {
		return sentences
	}
	label := Wanted - 1
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line == "[wanted]" || line == "[refused]" || line == "[other]" {
			label++
		} else {
			sentences[label] = append(sentences[label], line)
		}
	}
	return sentences
}
