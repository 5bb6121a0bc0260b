package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/views/ui"
)

// ruleChanged reloads the page that asked, which keeps its place in a list. A plain form goes to the rule's own page.
func ruleChanged(c echo.Context, err error, page string) error {
	if err != nil {
		return err
	}
	if scripted(c) {
		c.Response().Header().Set("HX-Refresh", "true")
		return c.NoContent(http.StatusNoContent)
	}
	return redirect(c, page)
}

func (s *Server) curationSwitchRule(c echo.Context) error {
	return ruleChanged(c, s.app.History.TrustAll(ctx(c), c.FormValue("rule") == "off"), crossBookedPath)
}

func (s *Server) curationRetire(c echo.Context) error {
	retirement := curation.Retirement{Type: c.FormValue("type"), Reason: c.FormValue("reason")}
	if err := retirement.Before.UnmarshalText([]byte(c.FormValue("before"))); err != nil {
		return fault.New(fault.Invalid, "Give the day as year, month and day: 2025-01-31.")
	}
	return ruleChanged(c, s.app.History.Retire(ctx(c), retirement), leftOutPath)
}

func (s *Server) curationUnretire(c echo.Context) error {
	return ruleChanged(c, s.app.History.Unretire(ctx(c), c.FormValue("type")), leftOutPath)
}

func mergeOf(c echo.Context) curation.Merge {
	return curation.Merge{Spelling: c.FormValue("spelling"), Name: c.FormValue("name")}
}

func (s *Server) curationMergeCustomers(c echo.Context) error {
	return ruleChanged(c, s.app.History.MergeCustomers(ctx(c), mergeOf(c)), spellingsPath)
}

func (s *Server) curationUnmergeCustomer(c echo.Context) error {
	return ruleChanged(c, s.app.History.SeparateCustomer(ctx(c), c.FormValue("spelling")), spellingsPath)
}

func (s *Server) curationKeepApart(c echo.Context) error {
	return ruleChanged(c, s.app.History.KeepApart(ctx(c), mergeOf(c)), spellingsPath)
}
func (s *Server) curationUnpair(c echo.Context) error {
	return ruleChanged(c, s.app.History.Unpair(ctx(c), formID[history.JobID](c, "job")), ui.PairsURL)
}
