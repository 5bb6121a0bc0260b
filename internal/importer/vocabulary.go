package importer

import (
	"bytes"
	"encoding/json"
	"regexp"
	"sync"

	"precedent/data/formats"
)

// wordLists are the words that mean the same in every tool's export, folded.
type wordLists struct {
	Done         []string       `json:"done"`
	Open         []string       `json:"open"`
	Statistic    []string       `json:"statistic"`     // rows worked out from the others, like a total
	Overview     *regexp.Regexp `json:"overview"`      // names of worksheets that may sum up the others
	PartOf       *regexp.Regexp `json:"part_of"`       // titles of rows that break down the one above
	Tax          *regexp.Regexp `json:"tax"`           // whole titles of rows that add a tax
	Year         *regexp.Regexp `json:"year"`          // headers of columns that may date a row by its year alone
	Key          *regexp.Regexp `json:"key"`           // headers of columns whose numbers name something
	OtherFigures *regexp.Regexp `json:"other_figures"` // headers of small numbers that are no hours
	Private      *regexp.Regexp `json:"private"`       // headers of columns that are never kept unasked
}

var vocabulary = sync.OnceValue(func() *wordLists { return mustDecode[wordLists](formats.Words) })

// mustDecode reads embedded data, in which a fault is the program's own.
func mustDecode[T any](text []byte) *T {
	var value T
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		panic(err)
	}
	return &value
}
