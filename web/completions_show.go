package web

import (
	"strings"

	"github.com/labstack/echo/v4"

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
		return render(c, ui.Completions(records.JobTitles(typed, completionsShown)))
	case ui.JobTypeNames:
		names = records.Names.JobTypes(typed, completionsShown)
	case ui.CustomerNames:
		names = records.Names.Customers(typed, completionsShown)
	case ui.ContactNames:
		names = records.Names.Contacts(c.QueryParam("customer"), typed, completionsShown)
	case ui.LeadNames:
		names = records.Names.Leads(typed, completionsShown)
	default:
		names = records.Names.Values(strings.TrimPrefix(kind, offer.AttributePrefix), typed, completionsShown)
	}
	options := make([]search.JobTitle, len(names))
	for i, name := range names {
		options[i].Title = name
	}
	return render(c, ui.Completions(options))
}
