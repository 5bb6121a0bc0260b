package service

import (
	"slices"

	"precedent/data/catalogue"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// Service is an entry of the firm's catalogue: what its history, the starter catalogue and its own edits say of one
// kind of job. It is shared, and must not be changed.
type Service struct {
	Key curation.ServiceKey
	ID  ID // Unknown if history lacks it
	// Title is what the firm calls it: as it has chosen, or its usual title in history, or else its English name.
	Title    string
	Wordings []Alias            // history's, the commonest first, then the firm's, and then the starter entry's
	Starter  *catalogue.Service // nil unless it is joined with one
	Details
	Found    Details // as they would be without the firm's edits
	Hidden   bool    // it is a starter entry that the firm does not offer
	Edited   bool
	Projects []*history.Project // the finished ones that had it, the oldest first
}

// Details are what a service gives to a job.
type Details struct {
	Type   string
	Unit   string // see history.Quantity
	Period offer.Period
	// Name and Text are for the customer. They are empty in a language in which nobody has written one.
	Name, Text catalogue.Localized
}

// Alias is one wording of a service.
type Alias struct {
	Text     string
	Jobs     int  // how many past jobs have it
	Assigned bool // the firm has put it here
	Starter  bool // it is the starter entry's
}

// Remarked reports whether a wording is another with a remark in brackets, which it follows from service to service.
func (a Alias) Remarked() bool {
	_, remarked := withoutRemark(a.Text)
	return remarked && !a.Assigned && !a.Starter
}

// Alias returns the service's wording that a text is, but for case.
func (s *Service) Alias(text string) (_ Alias, listed bool) {
	text = history.Fold(text)
	if i := slices.IndexFunc(s.Wordings, func(a Alias) bool { return history.Fold(a.Text) == text }); i >= 0 {
		return s.Wordings[i], true
	}
	return Alias{}, false
}

// listing is every service, described.
type listing struct {
	all   []*Service
	byID  map[ID]*Service
	byKey map[curation.ServiceKey]*Service
}

// List returns every service, hidden ones too: those of the most projects first, then the firm's own without history,
// and then the starter entries in their order.
func (c *Catalogue) List() []*Service { return c.listing().all }

// Get returns the service with a key, or nil.
func (c *Catalogue) Get(key curation.ServiceKey) *Service { return c.listing().byKey[key] }

// Of returns the service with an ID, or nil if that is not known.
func (c *Catalogue) Of(id ID) *Service { return c.listing().byID[id] }

// Find returns the service that any title means, with or without a quantity, or nil. It finds no hidden one.
// A unit can tell what the rest leaves open: "Migration (90 pages)" is a page migration.
func (c *Catalogue) Find(title string) *Service {
	found := c.find(title)
	if found != nil {
		return found
	}
	quantity, bare := SplitQuantity(title)
	for _, language := range Languages {
		if found == nil && quantity.Unit != "" {
			found = c.find(bare + " " + UnitName(quantity, language))
		}
	}
	return found
}

func (c *Catalogue) find(title string) *Service {
	w := c.Read(title)
	if w.Service.Known() {
		return c.Of(w.Service)
	}
	if g := c.named(w); g != nil && !c.Get(g.key).Hidden {
		return c.Get(g.key)
	}
	return nil
}

// Text returns the customer text of a title's service in a language such as "de", or "" if there is none.
func (c *Catalogue) Text(title, language string) string {
	if found := c.Find(title); found != nil {
		return found.Text.In(language)
	}
	return ""
}

func (c *Catalogue) list() *listing {
	l := &listing{byID: map[ID]*Service{}, byKey: map[curation.ServiceKey]*Service{}}
	for id := range c.All() {
		s := &Service{ID: id, Title: c.titles.Spelling(int32(id))}
		if g := c.groupOf[id]; g != nil {
			s.Key, s.Starter = g.key, g.starter
		}
		if s.Key == "" {
			s.Key = c.glossary.edits.NewKey(s.Title)
		}
		for _, project := range c.projects[id] {
			s.Projects = append(s.Projects, c.past[project])
		}
		l.all, l.byID[id], l.byKey[s.Key] = append(l.all, s), s, s
	}
	slices.SortStableFunc(l.all, func(a, b *Service) int { return len(b.Projects) - len(a.Projects) })
	keys := slices.DeleteFunc(c.glossary.edits.Keys(), func(key curation.ServiceKey) bool {
		return c.groups[key].starter != nil
	})
	for i := range catalogue.Services() {
		keys = append(keys, c.holders[&catalogue.Services()[i]].key)
	}
	for _, key := range keys {
		// An edit of a starter entry that a later release has dropped names nothing, unless it has wordings.
		if g := c.groups[key]; l.byKey[key] == nil && (g.starter != nil || len(c.glossary.edits[key].Wordings) > 0) {
			l.byKey[key] = &Service{Key: key, ID: Unknown, Starter: g.starter}
			l.all = append(l.all, l.byKey[key])
		}
	}
	c.describe(l)
	return l
}
