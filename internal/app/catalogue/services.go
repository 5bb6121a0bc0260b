package catalogue

import (
	"context"
	"slices"
	"strings"

	"precedent/data/catalogue"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/words"
)

// Add adds a service of the firm's own, and returns its key.
func (c *Catalogue) Add(ctx context.Context, title string) (key curation.ServiceKey, err error) {
	if title, err = curation.Wording(service.WithoutQuantity(title)); err != nil {
		return "", err
	}
	services, err := c.services(ctx)
	if err != nil {
		return "", err
	}
	if found := services.Find(title); found != nil {
		if _, listed := found.Alias(title); listed {
			return "", fault.New(fault.Conflict, "%s is in the catalogue already, as a wording of %s.",
				words.Quoted(title), words.Quoted(found.Title))
		}
	}
	event := history.Event{Action: history.ServiceAdded, Subject: title}
	err = c.change(ctx, event, func(edits *curation.Services) error {
		key = edits.NewKey(title)
		return edits.Assign(key, title)
	})
	return key, err
}

// Describe sets a service's details, as they were typed. What is as it was found is not stored, and so goes on
// following the history and the starter catalogue.
func (c *Catalogue) Describe(ctx context.Context, key curation.ServiceKey, typed service.Details) error {
	s, err := c.Get(ctx, key)
	if err != nil {
		return err
	}
	unit, err := service.ParseUnit(typed.Unit)
	if err != nil {
		return err
	}
	if err := typed.Period.Check(); err != nil {
		return err
	}
	jobType := history.Tidy(typed.Type)
	var check offer.LengthCheck
	check.Text("A name or type", offer.MaxName, jobType, typed.Name.EN, typed.Name.DE, typed.Name.FR)
	check.Text("A text", offer.MaxText, typed.Text.EN, typed.Text.DE, typed.Text.FR)
	if check.Err != nil {
		return check.Err
	}
	event := history.Event{Action: history.ServiceDescribed, Subject: s.Title}
	return c.change(ctx, event, func(edits *curation.Services) error {
		if s.Starter == nil {
			anchor(edits, s)
		}
		edits.Edit(key, func(edit *curation.Service) {
			edit.Type, edit.Unit = changed(s.Found.Type, jobType), changed(s.Found.Unit, unit)
			edit.Period = changed(s.Found.Period, typed.Period)
			edit.Names = changedTexts(s.Found.Name, typed.Name, history.Tidy)
			edit.Texts = changedTexts(s.Found.Text, typed.Text, offer.TidyText)
		})
		return nil
	})
}

func changed[T comparable](found, typed T) *T {
	if found == typed {
		return nil
	}
	return &typed
}

func changedTexts(found, typed catalogue.Localized, tidy func(string) string) map[string]string {
	texts := map[string]string{}
	for _, language := range service.Languages {
		if text := tidy(typed.In(language)); text != tidy(found.In(language)) {
			texts[language] = text
		}
	}
	return texts
}

// Hide takes a service without history out of use: a starter entry is hidden, and one of the firm's own is deleted.
func (c *Catalogue) Hide(ctx context.Context, key curation.ServiceKey) error {
	s, err := c.Get(ctx, key)
	if err != nil {
		return err
	}
	if len(s.Projects) > 0 {
		return fault.New(fault.Conflict, "Past projects had %s, so it stays. You can merge it into another service.",
			words.Quoted(s.Title))
	}
	if s.Starter != nil && key == service.KeyOf(s.Starter) {
		event := history.Event{Action: history.ServiceHidden, Subject: s.Title}
		return c.change(ctx, event, func(edits *curation.Services) error {
			edits.Edit(key, func(edit *curation.Service) { edit.Hidden = true })
			return nil
		})
	}
	event := history.Event{Action: history.ServiceDeleted, Subject: s.Title}
	return c.changeWordings(ctx, event, func(edits *curation.Services) error {
		delete(*edits, key)
		return nil
	})
}

// Show undoes Hide for a starter entry. One that was merged into another service gets its wordings back.
func (c *Catalogue) Show(ctx context.Context, key curation.ServiceKey) error {
	s, err := c.Get(ctx, key)
	if err != nil || !s.Hidden {
		return err
	}
	event := history.Event{Action: history.ServiceShown, Subject: s.Title}
	return c.changeWordings(ctx, event, func(edits *curation.Services) error {
		for _, other := range edits.Keys() {
			for i, wording := range (*edits)[other].Wordings {
				same := func(own string) bool { return strings.EqualFold(own, wording) }
				if other != key && i > 0 && slices.ContainsFunc(service.WordingsOf(s.Starter), same) {
					edits.Unassign(wording)
				}
			}
		}
		edits.Edit(key, func(edit *curation.Service) { edit.Hidden = false })
		return nil
	})
}

// Merge makes a service part of the one that a title means, whose details count. It returns that one's key.
func (c *Catalogue) Merge(ctx context.Context, key curation.ServiceKey, title string) (curation.ServiceKey, error) {
	from, err := c.Get(ctx, key)
	if err != nil {
		return "", err
	}
	into, err := c.find(ctx, title)
	if err != nil {
		return "", err
	}
	return into.Key, c.merge(ctx, from, into)
}

func (c *Catalogue) merge(ctx context.Context, from, into *service.Service) error {
	if from.Key == into.Key {
		return fault.New(fault.Invalid, "That is a wording of this very service. Name another one.")
	}
	// A starter entry goes along with its wordings, unless the other service has one already.
	displaced := from.Starter != nil && into.Starter != nil
	wordings := append([]string{from.Title}, commonWordings(from)...)
	for _, alias := range from.Wordings {
		if alias.Assigned || alias.Starter && displaced {
			wordings = append(wordings, alias.Text)
		}
	}
	if from.Starter != nil && !displaced && len(from.Projects) == 0 {
		wordings = append(wordings, from.Starter.Name.EN)
	}
	event := history.Event{Action: history.ServicesMerged, Subject: from.Title, Object: into.Title}
	return c.changeWordings(ctx, event, func(edits *curation.Services) error {
		if err := anchorFor(edits, into, from); err != nil {
			return err
		}
		wasSplit := (*edits)[from.Key].SplitFrom
		delete(*edits, from.Key)
		edits.Edit(into.Key, func(edit *curation.Service) {
			if edit.SplitFrom == from.Key {
				edit.SplitFrom = wasSplit
			}
		})
		if displaced {
			edits.Edit(service.KeyOf(from.Starter), func(edit *curation.Service) { edit.Hidden = true })
		}
		return edits.Assign(into.Key, wordings...)
	})
}
