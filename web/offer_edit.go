package web

import (
	"cmp"
	"slices"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// offerEdit makes the change that a request asks for, and returns the offer as saved.
type offerEdit func(echo.Context, offer.ID) (*offer.Offer, error)

// editOffer is the handler that makes an edit and shows the result.
func editOffer(edit offerEdit, show func(echo.Context, *offer.Offer) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, err := pathID[offer.ID](c, "offer")
		if err != nil {
			return err
		}
		o, err := edit(c, id)
		if err != nil {
			return err
		}
		return show(c, o)
	}
}

func fieldOf(c echo.Context) offer.FieldName { return offer.FieldName(c.FormValue("field")) }

// typedOf reads what a control that saves itself has posted.
func typedOf(c echo.Context) offers.Typed {
	return offers.Typed{Value: c.FormValue("value"), Was: c.FormValue("was")}
}

// checkCurrency refuses an amount that was typed on a page in another currency than the firm has now.
func (s *Server) checkCurrency(c echo.Context) error {
	shown, field := c.QueryParam("currency"), fieldOf(c)
	amounts := []offer.FieldName{offer.FieldAmount, offer.FieldPrice, offer.FieldDiscount, offer.FieldBudget}
	if shown == "" || !slices.Contains(amounts, field) {
		return nil
	}
	firm, err := s.app.Sales.Firm(ctx(c))
	if err == nil && shown != string(firm.Terms.Currency) {
		return fault.New(fault.Conflict, "The firm's currency is %s now, and not %s.", firm.Terms.Currency, shown)
	}
	return err
}

func (s *Server) offerSetField(c echo.Context, id offer.ID) (*offer.Offer, error) {
	if err := s.checkCurrency(c); err != nil {
		return nil, err
	}
	return s.app.Offers.SetField(ctx(c), id, formID[offer.JobID](c, "job"), fieldOf(c), typedOf(c))
}

// offerSetColumn takes a job, a value and what it replaces for each pasted cell.
func (s *Server) offerSetColumn(c echo.Context, id offer.ID) (*offer.Offer, error) {
	jobs, err := formIDs[offer.JobID](c, "job")
	if err = cmp.Or(err, s.checkCurrency(c)); err != nil {
		return nil, err
	}
	values, were := c.Request().Form["value"], c.Request().Form["was"]
	if len(values) != len(jobs) || len(were) != len(jobs) {
		return nil, echo.ErrBadRequest
	}
	cells := make([]offers.Cell, len(jobs))
	for i, job := range jobs {
		cells[i] = offers.Cell{Job: job, Typed: offers.Typed{Value: values[i], Was: were[i]}}
	}
	return s.app.Offers.SetColumn(ctx(c), id, fieldOf(c), cells)
}

func (s *Server) offerUndo(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.Undo(ctx(c), id, formID[int64](c, "was"))
}

func (s *Server) offerRedo(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.Redo(ctx(c), id, formID[int64](c, "was"))
}

func (s *Server) offerAcceptAll(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.AcceptAll(ctx(c), id, c.FormValue("seen"))
}

func (s *Server) offerAcceptMoved(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.AcceptMoved(ctx(c), id, c.FormValue("seen"))
}

func (s *Server) offerAddJobs(c echo.Context, id offer.ID) (*offer.Offer, error) {
	lines := []offers.NewLine{{Kind: offer.Kind(c.FormValue("kind")), Title: c.FormValue("title"),
		Type: c.FormValue("type"), Hours: c.FormValue("hours"), Typed: true}}
	if pasted := c.FormValue("pasted"); pasted != "" {
		var err error
		if lines, err = s.app.Offers.PastedLines(ctx(c), pasted); err != nil {
			return nil, err
		}
	}
	return s.app.Offers.AddLines(ctx(c), id, lines)
}

func (s *Server) offerChangeJob(c echo.Context, id offer.ID) (*offer.Offer, error) {
	job, err := pathID[offer.JobID](c, "job")
	if err != nil {
		return nil, err
	}
	was, seen := c.FormValue("was"), c.FormValue("seen")
	switch c.Param("action") {
	case "accept":
		return s.app.Offers.Decide(ctx(c), id, job, offer.Accepted, was, seen)
	case "ignore":
		return s.app.Offers.Decide(ctx(c), id, job, offer.Ignored, was, seen)
	case "reopen":
		return s.app.Offers.Decide(ctx(c), id, job, offer.Undecided, was, seen)
	case "pin", "unpin":
		past := history.PastJob{Project: formID[history.ProjectID](c, "project"), Job: formID[history.JobID](c, "past")}
		return s.app.Offers.Pin(ctx(c), id, job, past, c.Param("action") == "pin")
	case "confirm":
		return s.app.Offers.ConfirmOwn(ctx(c), id, job, was)
	case "move":
		return s.app.Offers.MoveJob(ctx(c), id, job, formID[int](c, "places"))
	case "remove":
		return s.app.Offers.RemoveJob(ctx(c), id, job)
	}
	return nil, echo.ErrNotFound
}

func (s *Server) offerDecideForgotten(c echo.Context, id offer.ID) (*offer.Offer, error) {
	switch action, title := c.Param("action"), c.FormValue("title"); action {
	case "accept", "modify":
		return s.app.Offers.AddForgotten(ctx(c), id, title, c.FormValue("type"), action == "accept",
			c.FormValue("seen"))
	case "ignore", "restore":
		return s.app.Offers.Dismiss(ctx(c), id, title, action == "ignore")
	}
	return nil, echo.ErrNotFound
}

func (s *Server) offerMarkEvidence(c echo.Context, id offer.ID) (*offer.Offer, error) {
	past := history.PastJob{Project: formID[history.ProjectID](c, "project"), Job: formID[history.JobID](c, "job")}
	switch action := c.Param("action"); action {
	case "ignore", "restore":
		return s.app.Offers.IgnorePast(ctx(c), id, past, action == "ignore")
	case "mark", "unmark":
		return s.app.Offers.MarkSimilar(ctx(c), id, past.Project, action == "mark")
	}
	return nil, echo.ErrNotFound
}
