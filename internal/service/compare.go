package service

import "precedent/internal/history"

// Read returns any title as a wording without its quantity, with its service.
func (c *Catalogue) Read(text string) *Wording {
	if c.titles.Number(text) == history.Unseen {
		text = WithoutQuantity(text)
	}
	w := c.titles.wording(text, c.titles.Read(text))
	if w.Number == history.Unseen {
		w.Service = c.serviceOfUnseen(&w)
	} else {
		w.Service = c.serviceOf[w.Number]
	}
	return &w
}

// serviceOfUnseen goes by what the firm has said, then by the words of past titles, and then by the starter catalogue.
func (c *Catalogue) serviceOfUnseen(w *Wording) ID {
	if c.glossary.assigned(w) == "" {
		if id := c.classify(w); id.Known() {
			return id
		}
	}
	if g := c.named(w); g != nil {
		return g.id
	}
	return Unknown
}

// Usual returns the title by which a known service mostly goes.
func (c *Catalogue) Usual(id ID) *Wording { return c.Read(c.titles.Spelling(int32(id))) }

// Same reports whether two titles name the same job: they are of one service, or they read the same and
// history does not show them to be different. So it also knows titles that history lacks.
func (c *Catalogue) Same(a, b *Wording) bool {
	return sameService(a, b) || c.titles.readSame(a, b) && !c.different(a, b)
}

func sameService(a, b *Wording) bool { return a.Service.Known() && a.Service == b.Service }

// different reports whether history has the services of two titles together in its projects, or the firm has
// split them.
func (c *Catalogue) different(a, b *Wording) bool {
	return c.split(a.Service, b.Service) || cooccur(c.Projects(a.Service), c.Projects(b.Service))
}

// Overlap reports whether one title covers part of another, as "Concept" does of "Concept and design": one
// contains the other, as written or in its usual wording, and history does not show them to be different jobs.
func (c *Catalogue) Overlap(a, b *Wording) bool {
	for _, one := range c.readings(a) {
		for _, other := range c.readings(b) {
			if contains(&one, &other) || contains(&other, &one) {
				return !c.different(a, b)
			}
		}
	}
	return false
}

// readings returns a title as written and in its usual wording, or twice as written if it has none.
func (c *Catalogue) readings(w *Wording) [2]Title {
	if !w.Service.Known() {
		return [2]Title{w.Title, w.Title}
	}
	return [2]Title{w.Title, c.titles.Numbered(int32(w.Service))}
}

// Distinct reports whether two services are different jobs: the firm has split them, or both are common and occur
// together.
func (c *Catalogue) Distinct(a, b ID) bool {
	const common = 5 // projects
	return c.split(a, b) ||
		min(len(c.Projects(a)), len(c.Projects(b))) >= common && cooccur(c.Projects(a), c.Projects(b))
}

// split reports whether the firm has split one of two services off the other.
func (c *Catalogue) split(a, b ID) bool {
	one, other := c.groupOf[a], c.groupOf[b]
	if one == nil || other == nil || one.key == "" || other.key == "" {
		return false
	}
	return c.glossary.edits[one.key].SplitFrom == other.key || c.glossary.edits[other.key].SplitFrom == one.key
}
