package catalogue

import (
	"context"
	"slices"
	"unicode/utf8"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/search"
	"precedent/internal/service"
)

// Shelf is a part of the catalogue.
type Shelf string

// The parts of the catalogue. The zero Shelf is all that is not hidden.
const (
	InHistory Shelf = "history"
	NotDone   Shelf = "new"
	Edited    Shelf = "edited"
	Hidden    Shelf = "hidden"
)

func (shelf Shelf) holds(s *service.Service) bool {
	switch shelf {
	case InHistory:
		return len(s.Projects) > 0
	case NotDone:
		return len(s.Projects) == 0 && !s.Hidden
	case Edited:
		return s.Edited
	case Hidden:
		return s.Hidden
	}
	return !s.Hidden
}

// Listed is the answer to a search of the catalogue.
type Listed struct {
	Services []*service.Service
	// Done and NotDone count the services in the whole catalogue with and without history.
	Done, NotDone int
	// Misspelt are titles that differ from another service's by a typo.
	Misspelt []search.Merger
}

// Search lists the services of which a wording, a name or the type has a word beginning with each typed word.
// Those whose title does come first.
func (c *Catalogue) Search(ctx context.Context, typed string, shelf Shelf) (*Listed, error) {
	if utf8.RuneCountInString(typed) > curation.MaxText {
		return nil, fault.New(fault.Invalid, "That is too long to search for. The limit is %d characters.",
			curation.MaxText)
	}
	records, err := c.snapshots.FreshRecords(ctx)
	if err != nil {
		return nil, err
	}
	listed := &Listed{Services: records.SearchServices(typed)}
	listed.Services = slices.DeleteFunc(listed.Services, func(s *service.Service) bool { return !shelf.holds(s) })
	for _, s := range records.Catalogue().List() {
		if InHistory.holds(s) {
			listed.Done++
		} else if NotDone.holds(s) {
			listed.NotDone++
		}
	}
	listed.Misspelt = records.Misspelt()
	return listed, nil
}
