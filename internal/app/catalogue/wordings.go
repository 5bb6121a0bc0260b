package catalogue

import (
	"context"
	"slices"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/service"
	"precedent/internal/words"
)

// AddWording makes a title mean a service. If it meant another, it moves, and if it was all of that, the two merge.
func (c *Catalogue) AddWording(ctx context.Context, key curation.ServiceKey, typed string) error {
	wording, err := curation.Wording(service.WithoutQuantity(typed))
	if err != nil {
		return err
	}
	services, err := c.services(ctx)
	if err != nil {
		return err
	}
	into, err := c.Get(ctx, key)
	if err != nil {
		return err
	}
	from := services.Find(wording)
	if from != nil && from.Key != key && titleWithout(from, wording) == "" {
		return c.merge(ctx, from, into)
	}
	event := history.Event{Action: history.WordingAdded, Subject: wording, Object: into.Title}
	return c.changeWordings(ctx, event, func(edits *curation.Services) error {
		if from != nil && from.Key != key && history.Fold(from.Title) == history.Fold(wording) {
			edits.Entitle(from.Key, titleWithout(from, wording))
		}
		if err := anchorFor(edits, into, from); err != nil {
			return err
		}
		return edits.Assign(key, wording)
	})
}

// titleWithout returns what a service is called once a wording has left it, or "" if nothing else is left.
func titleWithout(s *service.Service, wording string) string {
	if history.Fold(s.Title) != history.Fold(wording) {
		return s.Title
	}
	for _, alias := range s.Wordings {
		if history.Fold(alias.Text) != history.Fold(wording) && !alias.Remarked() {
			return alias.Text
		}
	}
	return ""
}

// MoveWording is AddWording to the service that a title means. It returns that one's key.
func (c *Catalogue) MoveWording(ctx context.Context, wording, title string) (curation.ServiceKey, error) {
	into, err := c.find(ctx, title)
	if err != nil {
		return "", err
	}
	return into.Key, c.AddWording(ctx, into.Key, wording)
}

// wordingOf returns a service and one of the wordings that its page lists.
func (c *Catalogue) wordingOf(
	ctx context.Context, key curation.ServiceKey, wording string,
) (*service.Service, service.Alias, error) {
	s, err := c.Get(ctx, key)
	if err != nil {
		return nil, service.Alias{}, err
	}
	alias, listed := s.Alias(wording)
	if !listed {
		err = fault.New(fault.Conflict, "Choose one of the wordings that %s has now.", words.Quoted(s.Title))
	}
	return s, alias, err
}

// SplitWording makes a wording a service of its own, and returns its key.
func (c *Catalogue) SplitWording(
	ctx context.Context, key curation.ServiceKey, wording string,
) (split curation.ServiceKey, err error) {
	s, alias, err := c.wordingOf(ctx, key, wording)
	if err != nil {
		return "", err
	}
	rest := titleWithout(s, alias.Text)
	if rest == "" {
		return "", fault.New(fault.Invalid, "%s is a service of its own already.", words.Quoted(alias.Text))
	}
	event := history.Event{Action: history.WordingSplit, Subject: alias.Text, Object: rest}
	err = c.changeWordings(ctx, event, func(edits *curation.Services) error {
		edits.Entitle(key, rest)
		split = edits.NewKey(alias.Text)
		edits.Entitle(split, alias.Text)
		edits.Edit(split, func(edit *curation.Service) { edit.SplitFrom = key })
		return nil
	})
	return split, err
}

// RemoveWording takes back a wording that the firm has added, or drops one of the starter catalogue's. A past job's
// title must mean some service, so it can only be moved or split off.
func (c *Catalogue) RemoveWording(ctx context.Context, key curation.ServiceKey, wording string) error {
	s, alias, err := c.wordingOf(ctx, key, wording)
	switch {
	case err != nil:
		return err
	case history.Fold(alias.Text) == history.Fold(s.Title):
		return fault.New(fault.Invalid, "That is the service’s title. Make another wording the title first.")
	case alias.Jobs > 0 && !alias.Assigned:
		return fault.New(fault.Invalid, "Past jobs have that title. Move it to another service, or split it off.")
	}
	event := history.Event{Action: history.WordingRemoved, Subject: alias.Text, Object: s.Title}
	return c.changeWordings(ctx, event, func(edits *curation.Services) error {
		edits.Unassign(alias.Text)
		if !alias.Assigned {
			edits.Edit(key, func(edit *curation.Service) { edit.Removed = append(slices.Clip(edit.Removed), alias.Text) })
		}
		return nil
	})
}

// Entitle makes one of a service's wordings its title.
func (c *Catalogue) Entitle(ctx context.Context, key curation.ServiceKey, wording string) error {
	s, alias, err := c.wordingOf(ctx, key, wording)
	if err != nil {
		return err
	}
	event := history.Event{Action: history.ServiceRenamed, Subject: s.Title, Object: alias.Text}
	return c.changeWordings(ctx, event, func(edits *curation.Services) error {
		if s.Starter == nil { // or nothing would hold the two together
			anchor(edits, s)
		}
		edits.Entitle(key, alias.Text)
		return nil
	})
}
