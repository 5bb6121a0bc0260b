package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/sales"
	"precedent/internal/offer"
	"precedent/views/salesview"
	"precedent/views/ui"
)

func (s *Server) sendingOf(c echo.Context, o *offer.Offer) (page salesview.Sending, err error) {
	if page.Sending, err = s.app.Sales.Sending(ctx(c), o); err != nil {
		return page, err
	}
	if page.Undo, err = s.app.Offers.Undoable(ctx(c), o.ID); err != nil {
		return page, err
	}
	if s.options.Origin == "" {
		page.LocalOrigin = s.linkOrigin(c)
	}
	// Nobody should mail a customer a dead link by default. In the demo, the lead plays the customer.
	withLink := page.LocalOrigin == "" || s.app.Config.Demo
	page.Correspondence, err = s.app.Sales.Correspondence(ctx(c), page.Sending, withLink)
	return page, err
}

// overtaken reports whether an open page that asks to be redrawn shows something else than there is.
func overtaken(c echo.Context, sending *sales.Sending) bool {
	shown := c.QueryParam("shown")
	return shown != "" && shown != sending.Fingerprint()
}

func (s *Server) sendingShow(c echo.Context, o *offer.Offer) error {
	page, err := s.sendingOf(c, o)
	if err != nil {
		return err
	}
	if wantsFragment(c) {
		page.Overtaken = overtaken(c, page.Sending)
		return s.renderAutosaved(c, salesview.SendingRegion(page, ""))
	}
	return s.renderAutosaved(c, salesview.SendingPage(page, ""))
}

// editSending is editOffer for the Send tab, which also says if the page had missed someone else's change.
func (s *Server) editSending(edit offerEdit) echo.HandlerFunc {
	return s.withOffer(func(c echo.Context, o *offer.Offer) error {
		before, err := s.app.Sales.Sending(ctx(c), o)
		if err != nil {
			return err
		}
		if o, err = edit(c, o.ID); err != nil {
			return err
		}
		page, err := s.sendingOf(c, o)
		if err != nil {
			return err
		}
		page.Overtaken = overtaken(c, before)
		return s.renderAutosaved(c, salesview.SendingRegion(page, ""))
	})
}

func (s *Server) sendingSetField(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Sales.SetLetterField(ctx(c), id, formID[offer.JobID](c, "job"), fieldOf(c), typedOf(c))
}

func (s *Server) sendingResetText(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Sales.ResetLetterText(ctx(c), id, fieldOf(c), c.FormValue("was"))
}

func (s *Server) sendingUpdate(c echo.Context, o *offer.Offer) error {
	next, seen := ui.OfferURL(o.ID, "/send"), c.FormValue("seen")
	var refusal error
	switch step := c.FormValue("step"); step {
	case "send":
		refusal = s.app.Sales.Send(ctx(c), o.ID, seen)
	case "send-by-mail":
		refusal = s.app.Sales.SendByMail(ctx(c), o.ID, seen, s.typedCovering(c))
	case "mail":
		refusal = s.app.Sales.Mail(ctx(c), o, seen, s.typedCovering(c))
	case "revise":
		next, refusal = ui.OfferURL(o.ID, ""), s.app.Sales.Revise(ctx(c), o.ID, seen)
	case "won":
		order, err := typedOrder(c)
		if err != nil {
			return err
		}
		refusal = s.app.Sales.Win(ctx(c), o.ID, seen, order)
	case "lost":
		refusal = s.app.Sales.Lose(ctx(c), o.ID, seen, typedLoss(c))
	case "explain-loss":
		refusal = s.app.Sales.ExplainLoss(ctx(c), o.ID, seen, typedLoss(c))
	case "reopen":
		refusal = s.app.Sales.Revert(ctx(c), o.ID, seen)
	case "keep-leftovers", "remove-leftovers":
		refusal = s.app.Sales.SettleLeftovers(ctx(c), o.ID, seen, step == "keep-leftovers")
	default:
		return echo.ErrBadRequest
	}
	if refusal == nil {
		return redirect(c, next)
	}
	return s.sendingRefuse(c, refusal)
}

// sendingRefuse shows the Send tab with why a step was not taken.
func (s *Server) sendingRefuse(c echo.Context, refusal error) error {
	// What caused the refusal may be newer than the offer that this request began with.
	o, err := s.offerOf(c)
	if err != nil {
		return err
	}
	page, err := s.sendingOf(c, o)
	if err != nil {
		return err
	}
	return renderFault(c, refusal, func(message string) templ.Component { return salesview.SendingPage(page, message) })
}

func typedOrder(c echo.Context) (sales.Order, error) {
	options, err := formIDs[offer.JobID](c, "option")
	return sales.Order{
		Revision: formID[int](c, "revision"), Variant: formID[offer.VariantID](c, "variant"), Options: options,
	}, err
}

func typedLoss(c echo.Context) offer.Loss {
	return offer.Loss{Reason: offer.LossReason(c.FormValue("reason")), Note: c.FormValue("loss-note")}
}
