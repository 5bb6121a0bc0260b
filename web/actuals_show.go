package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/offer"
	"precedent/views/offerview"
	"precedent/views/ui"
)

func (s *Server) showActuals(c echo.Context, o *offer.Offer) error {
	if o.IsAddendum() {
		return redirect(c, ui.OfferURL(o.Addendum.Of, "/actuals"))
	}
	actuals, err := s.app.Offers.Actuals(ctx(c), o)
	if err != nil {
		return err
	}
	page := offerview.Actuals{Actuals: actuals}
	if o.Status == offer.Won {
		if page.Progress, err = s.app.Running.OfOffer(ctx(c), o); err != nil {
			return err
		}
	}
	if o.Status == offer.Closed {
		if page.Earned, err = s.app.Business.Outcome(ctx(c), o.ID); err != nil {
			return err
		}
	}
	if o.Status == offer.Won && actuals.Linked != nil {
		if page.Stalled, err = s.app.Connections.Stalled(ctx(c), actuals.Linked.ID); err != nil {
			return err
		}
	}
	if wantsFragment(c) {
		return s.renderAutosaved(c, offerview.ActualsRegion(page))
	}
	return s.renderAutosaved(c, offerview.ActualsPage(page))
}

func (s *Server) actualsSetField(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.SetOutcomeField(ctx(c), id, formID[offer.JobID](c, "job"), fieldOf(c), typedOf(c))
}

func (s *Server) actualsAddUnplanned(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.AddUnplanned(ctx(c), id, offers.NewLine{
		Title: c.FormValue("title"), Hours: c.FormValue("hours"),
	})
}

func (s *Server) actualsRemoveUnplanned(c echo.Context, id offer.ID) (*offer.Offer, error) {
	job, err := pathID[offer.JobID](c, "job")
	if err != nil {
		return nil, err
	}
	return s.app.Offers.RemoveUnplanned(ctx(c), id, job)
}

func (s *Server) actualsUnlink(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.Unlink(ctx(c), id)
}

func (s *Server) actualsRefuseLikes(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.RefuseLikes(ctx(c), id, c.QueryParam("refused") == "true")
}

func (s *Server) actualsClose(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.Close(ctx(c), id, c.FormValue("was"))
}

func (s *Server) actualsReopen(c echo.Context, id offer.ID) (*offer.Offer, error) {
	return s.app.Offers.Reopen(ctx(c), id)
}
