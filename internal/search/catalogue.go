package search

import (
	"cmp"
	"slices"

	"precedent/internal/care"
	"precedent/internal/history"
)

// Catalogue lists all of a firm's projects, the newest first, and by ID, customer, lead and year.
// It never changes, and is safe for concurrent use.
type Catalogue struct {
	projects []history.Project
	rules    care.Rules

	// A project's place is its index in newest. The fields below refer to projects by place.
	newest           []*history.Project
	places           map[history.ProjectID]int32
	customers, leads grouping
	years            []int
}

// NewCatalogue lists projects, with the firm's merges and synonyms. It keeps pointers into the slice.
func NewCatalogue(projects []history.Project, rules care.Rules) *Catalogue {
	c := &Catalogue{
		projects: projects, rules: rules,
		newest: make([]*history.Project, len(projects)),
		places: make(map[history.ProjectID]int32, len(projects)),
	}
	for i := range projects {
		c.newest[len(projects)-1-i] = &projects[i]
	}
	slices.SortFunc(c.newest, func(a, b *history.Project) int {
		if a.Date != b.Date {
			return cmp.Compare(b.Date, a.Date)
		}
		return cmp.Compare(b.Key, a.Key)
	})
	for place, project := range c.newest {
		c.places[project.ID] = int32(place)
		if year := project.Date.Year(); year != 0 && (len(c.years) == 0 || c.years[len(c.years)-1] != year) {
			c.years = append(c.years, year)
		}
	}
	customer := rules.Customers.Namer()
	c.customers = groupBy(c.newest, func(p *history.Project) string { return customer(p.Customer) })
	c.leads = groupBy(c.newest, func(p *history.Project) string { return p.Lead })
	return c
}

// Len returns the number of projects.
func (c *Catalogue) Len() int { return len(c.projects) }

// Years returns the years in which projects began, the latest first.
func (c *Catalogue) Years() []int { return c.years }

// Project returns the project with this ID as it was imported.
func (c *Catalogue) Project(id history.ProjectID) (*history.Project, bool) {
	place, ok := c.places[id]
	if !ok {
		return nil, false
	}
	return c.newest[place], true
}

// Customer returns the name by which a customer goes, and their projects under any spelling, the newest first.
func (c *Catalogue) Customer(spelling string) (name string, projects []*history.Project) {
	group := c.customers.find(c.rules.Customers.Name(spelling))
	projects = make([]*history.Project, len(group.members))
	for i, place := range group.members {
		projects[i] = c.newest[place]
	}
	return group.name, projects
}
