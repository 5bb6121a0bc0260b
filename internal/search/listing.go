package search

import (
	"cmp"
	"slices"

	"precedent/internal/curation"
	"precedent/internal/history"
)

// Listing lists all of a firm's projects, the newest first, and by ID, customer, lead and year.
// It never changes, and is safe for concurrent use.
type Listing struct {
	projects []history.Project
	rules    curation.Rules

	// A project's place is its index in newest. The fields below refer to projects by place.
	newest           []*history.Project
	places           map[history.ProjectID]int32
	customers, leads grouping
	years            []int
}

// NewListing lists projects, with the firm's rules. It keeps pointers into the slice.
func NewListing(projects []history.Project, rules curation.Rules) *Listing {
	l := &Listing{
		projects: projects, rules: rules,
		newest: make([]*history.Project, len(projects)),
		places: make(map[history.ProjectID]int32, len(projects)),
	}
	for i := range projects {
		l.newest[len(projects)-1-i] = &projects[i]
	}
	slices.SortFunc(l.newest, func(a, b *history.Project) int {
		if a.Date != b.Date {
			return cmp.Compare(b.Date, a.Date)
		}
		return cmp.Compare(b.Key, a.Key)
	})
	for place, project := range l.newest {
		l.places[project.ID] = int32(place)
		if year := project.Date.Year(); year != 0 && (len(l.years) == 0 || l.years[len(l.years)-1] != year) {
			l.years = append(l.years, year)
		}
	}
	customer := rules.Customers.Namer()
	l.customers = groupBy(l.newest, func(p *history.Project) string { return customer(p.Customer) })
	l.leads = groupBy(l.newest, func(p *history.Project) string { return p.Lead })
	return l
}

// Len returns the number of projects.
func (l *Listing) Len() int { return len(l.projects) }

// Newest returns all projects, the newest first.
func (l *Listing) Newest() []*history.Project { return l.newest }

// Years returns the years in which projects began, the latest first.
func (l *Listing) Years() []int { return l.years }

// Project returns the project with this ID as it is stored, or nil.
func (l *Listing) Project(id history.ProjectID) *history.Project {
	place, ok := l.places[id]
	if !ok {
		return nil
	}
	return l.newest[place]
}

// Customer returns the name by which a customer goes, and their projects under any spelling, the newest first.
func (l *Listing) Customer(spelling string) (name string, projects []*history.Project) {
	group := l.customers.find(l.rules.Customers.Name(spelling))
	projects = make([]*history.Project, len(group.members))
	for i, place := range group.members {
		projects[i] = l.newest[place]
	}
	return group.name, projects
}
