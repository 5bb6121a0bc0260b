package web

import (
	"crypto/rand"
	"encoding/json"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/cache"
	"precedent/views/offerview"
	"precedent/web/patch"
)

// drawingHeader names the key of the drawing that a page shows.
const drawingHeader = "Shown-Drawing"

// newShown makes room for the drawings that pages show: some fifty offers of 200 jobs, or 500 of ten.
// A page whose drawing is gone gets the next one whole.
func newShown() *cache.Sized[*patch.Drawing] {
	return cache.NewSized(24<<20, func(d *patch.Drawing) int { return len(d.HTML) })
}

// renderAutosaved draws a view that has an offerview.Autosave region. A page that shows an earlier drawing of the
// region gets the edits to that.
func (s *Server) renderAutosaved(c echo.Context, view templ.Component) error {
	buffer := templ.GetBuffer()
	defer templ.ReleaseBuffer(buffer)
	key := rand.Text()
	if err := view.Render(offerview.WithDrawingKey(ctx(c), key), buffer); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	fresh := patch.NewDrawing(buffer.String(), offerview.AutosaveID)
	old := s.shown.Replace(c.Request().Header.Get(drawingHeader), key, fresh)
	if old == nil {
		return c.HTMLBlob(http.StatusOK, buffer.Bytes())
	}
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(patch.Between(old, fresh))
}
