package web

import (
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/search"
	"precedent/views/ui"
)

const completionsShown = 7

func (s *Server) completionsShow(c echo.Context) error {
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return err
	}
	var names []string
	switch kind, typed := c.QueryParam("kind"), c.QueryParam("typed"); ui.NameKind(kind) {
	case ui.JobNames:
		return render(c, ui.Completions(records.Names.JobTitles(typed, completionsShown)))
	case ui.JobTypeNames:
		names = records.Names.JobTypes(typed, completionsShown)
	case ui.CustomerNames:
		names = records.Names.Customers(typed, completionsShown)
	case ui.ContactNames:
		names = records.Names.Contacts(c.QueryParam("customer"), typed, completionsShown)
	case ui.LeadNames:
		names = records.Names.Leads(typed, completionsShown)
	default:
		names = attributeValues(records.Names, strings.TrimPrefix(kind, offer.AttributePrefix), history.Fold(typed))
	}
	options := make([]search.JobTitle, len(names))
	for i, name := range names {
		options[i].Title = name
	}
	return render(c, ui.Completions(options))
}

func attributeValues(names *search.Names, name, typed string) (values []string) {
	for _, attribute := range names.Attributes() {
		for _, value := range attribute.Values {
			if attribute.Name == name && len(values) < completionsShown &&
				strings.Contains(history.Fold(value), typed) {
				values = append(values, value)
			}
		}
	}
	return values
}
