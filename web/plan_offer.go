package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/app/tables"
	"precedent/internal/offer"
	"precedent/views/tableview"
	"precedent/views/ui"
)

func (s *Server) offerPlanShow(c echo.Context, o *offer.Offer) error {
	planned, err := s.app.Plans.OfOffer(ctx(c), o)
	if err != nil {
		return err
	}
	return render(c, tableview.OfferPlanPage(planned))
}

func (s *Server) offerPlanUpdate(c echo.Context, o *offer.Offer) error {
	ticked := func(lever string) bool { return c.Request().PostForm.Has(tableview.ChangeField + lever) }
	err := s.saveUnlessChanged(c, func() (ui.Version, error) {
		chosen, err := s.app.Plans.ChosenLevers(ctx(c), o)
		return ui.VersionOf(chosen...), err
	}, func() error { return s.app.Plans.SetLevers(ctx(c), o, ticked) })
	if err != nil {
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
		return render(c, tableview.OfferPlanResult(planned))
	}
	return redirect(c, ui.OfferURL(planned.Offer.ID, "/plan"))
}
