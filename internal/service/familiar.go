package service

import (
	"slices"

	"precedent/internal/history"
)

// named returns the service that the firm or the starter catalogue says a title is, or nil.
func (c *Catalogue) named(w *Wording) *group {
	if key := c.glossary.assigned(w); key != "" {
		return c.groups[key]
	}
	return c.holders[c.glossary.starter(w.Text)]
}

// Familiar returns a title in the words of the history, so that it can be compared with past ones. A wording that
// history lacks, or that the firm has put into a service, becomes that service's usual title. If history lacks the
// service too, a foreign wording becomes one that is part of a past title: "Schulung" becomes "Training" beside
// "Editor training". Any other title stays as it is.
func (c *Catalogue) Familiar(title string) string {
	if c.titles.Number(title) != history.Unseen && len(c.glossary.byText) == 0 {
		return title
	}
	w := c.Read(title)
	if w.Number != history.Unseen && c.glossary.byText[history.Fold(title)] == "" {
		return title
	}
	switch g := c.named(w); {
	case g == nil:
	case g.id.Known() && w.Service == g.id:
		return c.titles.Spelling(int32(g.id))
	case !w.Service.Known() && g.starter != nil && c.titles.UnseenShare(&w.Title) > 0.5:
		wordings := WordingsOf(g.starter)
		if i := slices.IndexFunc(wordings, c.partOfPastTitle); i >= 0 {
			return wordings[i]
		}
	}
	return title
}

func (c *Catalogue) partOfPastTitle(wording string) bool {
	part := c.titles.Read(wording)
	if len(part.Unseen) > 0 || len(part.Terms) == 0 || c.glossary.removed[history.Fold(wording)] {
		return false
	}
	return slices.ContainsFunc(c.byTerm[part.Terms[0]], func(past *Wording) bool { return contains(&past.Title, &part) })
}
