package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/internal/curation"
	"precedent/internal/fault"
)

// ruleChanged reloads the page that asked, which keeps its place in a list. A plain form goes to the rule's own page.
func ruleChanged(c echo.Context, err error, page string) error {
	if err != nil {
		return err
	}
	if wantsFragment(c) {
		c.Response().Header().Set("HX-Refresh", "true")
		return c.NoContent(http.StatusNoContent)
	}
	return redirect(c, page)
}

// changeRules makes a change that cannot be refused.
func (s *Server) changeRules(c echo.Context, page string, change func(*curation.Rules)) error {
	return ruleChanged(c, s.app.History.ChangeRules(ctx(c), func(rules *curation.Rules) error {
		change(rules)
		return nil
	}), page)
}

func (s *Server) careSwitchRule(c echo.Context) error {
	return s.changeRules(c, crossBookedPath, func(rules *curation.Rules) { rules.TrustAll = c.FormValue("rule") == "off" })
}

func (s *Server) careRetire(c echo.Context) error {
	retirement := curation.Retirement{Type: c.FormValue("type"), Reason: c.FormValue("reason")}
	if err := retirement.Before.UnmarshalText([]byte(c.FormValue("before"))); err != nil {
		return fault.New(fault.Invalid, "Give the day as year, month and day: 2025-01-31.")
	}
	return ruleChanged(c, s.app.History.Retire(ctx(c), retirement), leftOutPath)
}

func (s *Server) careUnretire(c echo.Context) error {
	return s.changeRules(c, leftOutPath, func(rules *curation.Rules) { rules.Unretire(c.FormValue("type")) })
}

func mergeOf(c echo.Context) curation.Merge {
	return curation.Merge{Spelling: c.FormValue("spelling"), Name: c.FormValue("name")}
}

func (s *Server) careMergeCustomers(c echo.Context) error {
	return ruleChanged(c, s.app.History.MergeCustomers(ctx(c), mergeOf(c)), spellingsPath)
}

func (s *Server) careMergeJobs(c echo.Context) error {
	return ruleChanged(c, s.app.History.MergeJobs(ctx(c), mergeOf(c)), spellingsPath)
}

func (s *Server) careUnmergeCustomer(c echo.Context) error {
	return s.changeRules(c, spellingsPath, func(rules *curation.Rules) { rules.Customers.Remove(c.FormValue("spelling")) })
}

func (s *Server) careUnmergeJob(c echo.Context) error {
	return s.changeRules(c, spellingsPath, func(rules *curation.Rules) { rules.Jobs.Remove(c.FormValue("spelling")) })
}

func (s *Server) careKeepApart(c echo.Context) error {
	err := s.app.History.ChangeRules(ctx(c), func(rules *curation.Rules) error { return rules.KeepApart(mergeOf(c)) })
	return ruleChanged(c, err, spellingsPath)
}

func (s *Server) careAddSynonyms(c echo.Context) error {
	err := s.app.History.ChangeRules(ctx(c), func(rules *curation.Rules) error { return rules.AddSynonyms(c.FormValue("phrases")) })
	return ruleChanged(c, err, synonymsPath)
}

func (s *Server) careRemoveSynonyms(c echo.Context) error {
	return s.changeRules(c, synonymsPath, func(rules *curation.Rules) { rules.RemoveSynonyms(c.FormValue("phrase")) })
}
