// Package history searches past work and keeps it sound. Import it as apphistory, beside the domain's history.
package history

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/search"
	"precedent/internal/store"
)

// History searches past work and keeps it sound.
type History struct {
	store     *store.Store
	snapshots *snapshot.Snapshots
	now       func() time.Time
}

// New returns the history in a database, as its snapshots show it.
func New(db *store.Store, snapshots *snapshot.Snapshots, now func() time.Time) *History {
	return &History{store: db, snapshots: snapshots, now: now}
}

// Found is the answer to a search.
type Found struct {
	*search.Results
	Records  *snapshot.Records
	Indexing bool // the newest projects may be missing; asking again soon will find them
}

// Search finds past projects. It never waits long for the index.
func (s *History) Search(ctx context.Context, query search.Query) (*Found, error) {
	if utf8.RuneCountInString(query.Text+query.Customer+query.Lead) > curation.MaxText {
		return nil, fault.New(fault.Invalid, "That is too long to search for. The limit is %d characters.", curation.MaxText)
	}
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	if !query.HasWords() {
		return &Found{Results: records.Listing.List(query), Records: records}, nil
	}
	index, current, err := s.snapshots.Index(ctx, records)
	if err != nil {
		return nil, err
	}
	found := &Found{Results: &search.Results{}, Records: records, Indexing: !current}
	if index == nil {
		return found, nil
	}
	results, err := index.Search(ctx, query)
	if errors.Is(err, search.ErrNotReady) {
		return found, nil
	}
	found.Results = results
	return found, err
}

// PastProject is a project with what the firm's rules make of it.
type PastProject struct {
	*history.Project
	Records *snapshot.Records
	Suspect *curation.Suspect // nil unless it looks cross-booked
}

// Project returns one project of the history.
func (s *History) Project(ctx context.Context, id history.ProjectID) (*PastProject, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	past := &PastProject{Project: records.Project(id), Records: records}
	if past.Project == nil {
		return nil, fault.New(fault.NotFound, "This project is not in the history. Its import may have been undone.")
	}
	suspects := records.Filtered.Suspects
	if i := slices.IndexFunc(suspects, func(suspect curation.Suspect) bool { return suspect.Project == id }); i >= 0 {
		past.Suspect = &suspects[i]
	}
	return past, nil
}

// Customer is a customer's projects, and how those that are evidence kept to their estimates.
type Customer struct {
	Name     string
	Projects []*history.Project // the newest first
	Record   curation.Record
	Records  *snapshot.Records
}

// Customer returns the customer that goes by a name in any of its spellings.
func (s *History) Customer(ctx context.Context, spelling string) (*Customer, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	name, projects := records.Listing.Customer(spelling)
	if len(projects) == 0 {
		return nil, fault.New(fault.NotFound, "The history has no project for this customer yet.")
	}
	return &Customer{Name: name, Projects: projects, Record: records.Filtered.Record(projects), Records: records}, nil
}

// CustomerTally is one line in a list of customers.
type CustomerTally struct {
	curation.Tally
	Projects int
	Latest   history.Date
}

// Customers tallies the customers whose names complete what is typed, those with the most projects first.
func Customers(r *snapshot.Records, typed string, limit int) []CustomerTally {
	var tallies []CustomerTally
	for _, spelling := range r.Names.Customers(typed, limit) {
		name, projects := r.Listing.Customer(spelling)
		tally := CustomerTally{Tally: r.Filtered.Total(projects), Projects: len(projects), Latest: projects[0].Date}
		tally.Name = name
		tallies = append(tallies, tally)
	}
	return tallies
}
