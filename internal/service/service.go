// Package service decides which job titles name the same job. A service is a kind of job that the firm sells,
// under all of its wordings.
//
// Two titles are one service if they read the same, or if history uses one in place of the other. But titles
// that occur together in projects are different services, however alike they read. The starter catalogue joins
// further wordings under the same rule, and what the firm says overrules both.
package service

import (
	"precedent/internal/curation"
	"precedent/internal/history"
)

// Analyzer reads text. It is safe for concurrent use.
type Analyzer interface {
	// Terms returns the terms by which a text is compared, such as stems without stop words.
	Terms(text string) []string
	// Words returns every word of a text, in lower case and without accents.
	Words(text string) []string
	// Starter returns the wording of the starter catalogue that a title is. It is zero if there is none.
	Starter(title string) StarterWording
	// Edits returns what the firm has changed in its catalogue. Terms treats its wordings of one service as synonyms.
	Edits() curation.Services
}

// ID names a service within one Catalogue, and must not be stored. It is the number of the service's usual title.
type ID int32

// The IDs that stand for no service.
const (
	Untitled = ID(history.Blank)
	Unknown  = ID(history.Unseen) // history has no title like it
)

// Known reports whether the ID stands for a service that history has.
func (id ID) Known() bool { return id > Untitled }
