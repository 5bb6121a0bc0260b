package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/fault"
	"precedent/views/ui"
)

// saveUnlessChanged saves a form, unless what it would overwrite is no longer what its page showed. current returns
// the version of that, as the page gave it to ui.VersionField. A request without one comes from no page.
func (s *Server) saveUnlessChanged(c echo.Context, current func() (ui.Version, error), save func() error) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	version, err := current()
	if err != nil {
		return err
	}
	if shown := c.FormValue("version"); shown != "" && shown != string(version) {
		return fault.ErrStale
	}
	if err := save(); err != nil {
		return err
	}
	// A form that saves itself stays on the page, and goes on from here.
	version, err = current()
	c.Response().Header().Set("Precedent-Version", string(version))
	return err
}
