package web

import (
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/offer"
	"precedent/views/salesview"
	"precedent/views/ui"
)

func (s *Server) sendingOf(c echo.Context, o *offer.Offer) (page salesview.Sending, err error) {
	if page.Sending, err = s.app.Sales.Sending(ctx(c), o); err != nil {
		return page, err
	}
	page.Reviews, err = s.app.Offers.Reviews(ctx(c), o)
	return page, err
}

func (s *Server) sendingShow(c echo.Context, o *offer.Offer) error {
	page, err := s.sendingOf(c, o)
	if err != nil {
		return err
	}
	if wantsFragment(c) {
		return render(c, salesview.SendingRegion(page))
	}
	return render(c, salesview.SendingPage(page, ""))
}

func (s *Server) sendingSetField(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Sales.SetLetterField(ctx(c), id, fieldOf(c), typedOf(c))
}

func (s *Server) sendingUpdate(c echo.Context, o *offer.Offer) error {
	next := ui.OfferURL(o.ID, "/send")
	var refusal error
	switch c.FormValue("step") {
	case "send":
		refusal = s.app.Sales.Send(ctx(c), o.ID, c.FormValue("seen"))
	case "revise":
		next, refusal = ui.OfferURL(o.ID, ""), s.app.Sales.Revise(ctx(c), o.ID)
	case "won":
		var options []offer.JobID
		for _, value := range c.Request().PostForm["option"] {
			id, err := strconv.Atoi(value)
			if err != nil {
				return badBody(err)
			}
			options = append(options, offer.JobID(id))
		}
		refusal = s.app.Sales.Win(ctx(c), o.ID, options)
	case "lost":
		refusal = s.app.Sales.Lose(ctx(c), o.ID)
	case "reopen":
		refusal = s.app.Sales.RevertToSent(ctx(c), o.ID)
	default:
		return echo.ErrBadRequest
	}
	if refusal == nil {
		return redirect(c, next)
	}
	page, err := s.sendingOf(c, o)
	if err != nil {
		return err
	}
	return renderFault(c, refusal, func(message string) templ.Component { return salesview.SendingPage(page, message) })
}
