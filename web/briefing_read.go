package web

import (
	"io"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"precedent/internal/briefing"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// briefingOf returns the text of a request's body, which is a mail if its type is message/rfc822.
func briefingOf(c echo.Context) (string, error) {
	content, err := io.ReadAll(c.Request().Body)
	if err != nil {
		return "", badBody(err)
	}
	kind, _, _ := mime.ParseMediaType(c.Request().Header.Get(echo.HeaderContentType))
	return briefing.Text(content, kind == "message/rfc822")
}

// briefingText returns the text of a file that was dropped on the form for a new offer. It stores nothing.
func (s *Server) briefingText(c echo.Context) error {
	text, err := briefingOf(c)
	if err != nil {
		return err
	}
	o := offer.Offer{Briefing: offer.TidyBriefing(text)}
	if err := o.Check(); err != nil {
		return err
	}
	return c.String(http.StatusOK, o.Briefing)
}

func (s *Server) apiDraft(c echo.Context) error {
	text, err := briefingOf(c)
	if err != nil {
		return err
	}
	drafter, err := s.app.Adviser.Drafter(ctx(c))
	if err != nil {
		return err
	}
	draft, err := drafter.Draft(text, history.DateOf(s.app.Config.Now()))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, draft)
}

func (s *Server) offerDecideBriefing(c echo.Context, id offer.ID) (*offer.Offer, error) {
	switch action := c.Param("action"); action {
	case "draft":
		return s.app.Offers.DraftJobs(ctx(c), id)
	case "accept":
		return s.app.Offers.AddRequested(ctx(c), id, c.FormValue("title"), c.FormValue("sentence"))
	case "ignore", "restore":
		return s.app.Offers.IgnoreRequest(ctx(c), id, c.FormValue("request"), action == "ignore")
	case "exclude":
		return s.app.Offers.RuleOut(ctx(c), id, c.Request().Form["item"])
	}
	return nil, echo.ErrNotFound
}
