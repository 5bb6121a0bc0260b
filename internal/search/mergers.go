package search

import (
	"slices"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/service"
)

// mostMergers bounds a list of suggestions.
const mostMergers = 500

// Spelling is a name, with the number of projects or jobs that have it.
type Spelling struct {
	Name  string
	Count int
}

// Merger suggests that a spelling is the same as a commoner one.
type Merger struct{ From, Into Spelling }

// CustomerMergers suggests the customers that differ only in spacing, accents, legal form or one letter.
func (n *Names) CustomerMergers() []Merger { return n.customerMergers() }

func (n *Names) findCustomerMergers() []Merger {
	names := make([][]string, len(n.customers))
	for i, customer := range n.customers {
		names[i] = slices.DeleteFunc(plainFields(customer.name), history.IsLegalForm)
	}
	return n.mergers(n.customers, history.Misspellings(names))
}

// JobMergers suggests the job titles that are misspellings by the rules of package service.
func (n *Names) JobMergers() []Merger { return n.jobMergers() }

func (n *Names) findJobMergers() []Merger {
	titles := make([]string, len(n.titles))
	for i, title := range n.titles {
		titles[i] = title.name
	}
	return n.mergers(n.titles, service.Misspellings(titles, n.listing.projects, plainFields))
}

// mergers leaves out the pairs that the firm keeps apart.
func (n *Names) mergers(names ranking, misspellings []history.Misspelling) []Merger {
	var all []Merger
	for _, misspelling := range misspellings {
		if len(all) == mostMergers {
			break
		}
		from, into := names[misspelling.Name], names[misspelling.Of]
		if !slices.Contains(n.listing.rules.Distinct, curation.NewPair(from.name, into.name)) {
			all = append(all, Merger{Spelling{from.name, from.count}, Spelling{into.name, into.count}})
		}
	}
	return all
}
