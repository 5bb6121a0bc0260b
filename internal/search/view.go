package search

import (
	"context"
	"errors"

	"github.com/blevesearch/bleve/v2"
	index "github.com/blevesearch/bleve_index_api"

	"precedent/internal/history"
)

// view is the index at one moment, tied to the listing that it should hold.
// Searches read its postings directly: Bleve's own scoring takes several times as long.
type view struct {
	listing *Listing
	reader  index.IndexReader
	lexicon *lexicon
	places  []int32  // of the projects, by Bleve's document number; noPlace for the rest
	indexed int      // how many of the listing's projects it holds
	stale   []string // the IDs of its other documents
}

const noPlace = -1

// newView takes the places of the listing's projects by document ID.
func newView(from bleve.Index, listing *Listing, wanted map[string]int32) (*view, error) {
	inner, err := from.Advanced()
	if err != nil {
		return nil, err
	}
	reader, err := inner.Reader()
	if err != nil {
		return nil, err
	}
	v := &view{listing: listing, reader: reader}
	if err := v.locate(wanted); err != nil {
		return nil, errors.Join(err, v.close())
	}
	return v, nil
}

func (v *view) locate(wanted map[string]int32) error {
	documents, err := v.reader.DocIDReaderAll()
	if err != nil {
		return err
	}
	defer documents.Close()
	for {
		number, err := documents.Next()
		if number == nil || err != nil {
			return err
		}
		id, err := v.reader.ExternalID(number)
		if err != nil {
			return err
		}
		for uint64(len(v.places)) <= number.Value() {
			v.places = append(v.places, noPlace)
		}
		if place, ok := wanted[id]; ok {
			v.places[number.Value()] = place
			v.indexed++
		} else {
			v.stale = append(v.stale, id)
		}
	}
}

// lacking returns the listing's projects that the view does not hold.
func (v *view) lacking() []*history.Project {
	held := make([]bool, v.listing.Len())
	for _, place := range v.places {
		if place != noPlace {
			held[place] = true
		}
	}
	var projects []*history.Project
	for place, project := range v.listing.newest {
		if !held[place] {
			projects = append(projects, project)
		}
	}
	return projects
}

// raise gives each project that has a word in a field at least this score.
func (v *view) raise(ctx context.Context, found scores, field, word string, score uint16) error {
	postings, err := v.reader.TermFieldReader(ctx, []byte(word), field, false, false, false)
	if err != nil {
		return err
	}
	defer postings.Close()
	var reused index.TermFieldDoc
	for {
		posting, err := postings.Next(reused.Reset())
		if posting == nil || err != nil {
			return err
		}
		if place := v.places[posting.ID.Value()]; place != noPlace {
			found[place] = max(found[place], score)
		}
	}
}

func (v *view) close() error { return v.reader.Close() }

// eachTerm visits the entries of one of Bleve's dictionaries while visit returns true, and closes it.
func eachTerm(dictionary index.FieldDict, visit func(*index.DictEntry) bool) error {
	defer dictionary.Close()
	for {
		entry, err := dictionary.Next()
		if entry == nil || err != nil || !visit(entry) {
			return err
		}
	}
}
