// Package catalogueview draws the firm's catalogue of services.
package catalogueview

import (
	"fmt"

	appcatalogue "precedent/internal/app/catalogue"
	"precedent/internal/history"
	"precedent/internal/service"
	"precedent/internal/words"
	"precedent/views/ui"
)

// What the buttons of a form do with a wording, as the values of its field "do".
const (
	Move      = "move"
	Split     = "split"
	Remove    = "remove"
	Entitle   = "entitle"
	KeepApart = "apart"
)

// List is one page of the services that match a search.
type List struct {
	*appcatalogue.Listed
	Typed string
	Shelf appcatalogue.Shelf
	Pager ui.Pager
}

var shelves = []struct {
	shelf appcatalogue.Shelf
	label string
}{
	{"", "All services"}, {appcatalogue.InHistory, "In your history"}, {appcatalogue.NotDone, "Not done yet"},
	{appcatalogue.Edited, "Changed by you"}, {appcatalogue.Hidden, "Hidden"},
}

var languageNames = map[string]string{"en": "English", "de": "German", "fr": "French"}

func (l List) summary() string {
	const purpose = "A service gives a job its precedents, type, unit and text, however the job is worded."
	if l.Done == 0 {
		return fmt.Sprintf("%s to start from. Your own join them as your history grows. %s",
			words.Count(l.NotDone, "service"), purpose)
	}
	return fmt.Sprintf("%s from your history, and %s that you have not done yet. %s",
		words.Count(l.Done, "service"), words.Number(l.NotDone), purpose)
}

// otherWordings lists the first of a service's wordings besides its title.
func otherWordings(s *service.Service) string {
	const shown = 5
	var texts []string
	for _, alias := range s.Wordings {
		if alias.Text != s.Title && len(texts) < shown {
			texts = append(texts, alias.Text)
		}
	}
	return words.Join(texts...)
}

func unitName(unit string) string {
	return words.If(unit == "", "", service.UnitName(history.Quantity{Unit: unit}, "en"))
}

func origin(s *service.Service) string {
	switch {
	case len(s.Projects) > 0:
		return words.Count(len(s.Projects), "finished project") + " had it."
	case s.Starter != nil:
		return "It is from the starter catalogue. No finished project has had it, so there are no hours for it yet."
	}
	return "No finished project has had it, so there are no hours for it yet."
}

// Version stands for the details that a service's form shows.
func Version(s *service.Service) ui.Version {
	name, text := s.Name, s.Text
	return ui.VersionOf(s.Type, s.Unit, string(s.Period), name.EN, name.DE, name.FR, text.EN, text.DE, text.FR)
}
