package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/offer"
	"precedent/views"
)

func (s *Server) offerPlanShow(c echo.Context, o *offer.Offer) error {
	planned, err := s.app.Plans.OfOffer(ctx(c), o)
	if err != nil {
		return err
	}
	return render(c, views.OfferPlanPage(planned))
}

func (s *Server) offerPlanUpdate(c echo.Context, o *offer.Offer) error {
	ticked := func(lever string) bool { return c.Request().PostForm.Has(views.ChangeField + lever) }
	if err := s.app.Plans.SetLevers(ctx(c), o, ticked); err != nil {
		return err
	}
	planned, err := s.app.Plans.OfOffer(ctx(c), o)
	if err != nil {
		return err
	}
	return replyOfferPlan(c, planned)
}

func (s *Server) offerPlanDecide(c echo.Context, o *offer.Offer) error {
	planned, err := s.app.Plans.OfOffer(ctx(c), o)
	if err != nil {
		return err
	}
	if err := s.app.Plans.Decide(ctx(c), &planned.Planned, planDecisionOf(c)); err != nil {
		return err
	}
	return replyOfferPlan(c, planned)
}

func replyOfferPlan(c echo.Context, planned *tables.OfferPlan) error {
	if wantsFragment(c) {
		return render(c, views.OfferPlanResult(planned))
	}
	return redirect(c, views.OfferURL(planned.Offer.ID, "/plan"))
}
