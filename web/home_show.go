package web

import (
	"github.com/labstack/echo/v4"

	"precedent/internal/app/business"
	"precedent/internal/app/running"
	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/views/offerview"
)

func (s *Server) homeShow(c echo.Context) error {
	home := offerview.Home{Sought: c.QueryParam("q"), Only: c.QueryParam("only"), Today: history.DateOf(s.app.Config.Now())}
	register, err := s.app.Offers.Register(ctx(c))
	if err != nil {
		return err
	}
	home.Offers, home.Deleted = register.Find(home.Sought)
	if len(home.Offers) == 0 {
		records, err := s.app.Snapshots.Records(ctx(c))
		if err != nil {
			return err
		}
		home.HasHistory = len(records.Projects) > 0
	}
	if wantsFragment(c) {
		return render(c, offerview.HomeOffers(home))
	}
	if home.Bids, err = s.app.Business.Bids(ctx(c), business.TwelveMonths); err != nil {
		return err
	}
	if home.Replies, err = s.app.Sales.UnseenReplies(ctx(c)); err != nil {
		return err
	}
	if home.Unsent, err = s.app.Outbox.Troubled(ctx(c)); err != nil {
		return err
	}
	if home.Reviews, err = s.app.Offers.WaitingReviews(ctx(c)); err != nil {
		return err
	}
	if home.Answers, err = s.app.Sales.ReviewNews(ctx(c)); err != nil {
		return err
	}
	atRisk := running.Query{AtRisk: true, First: auth.ActorFrom(ctx(c)).Name}
	if home.AtRisk, err = s.app.Running.List(ctx(c), atRisk); err != nil {
		return err
	}
	return render(c, offerview.HomePage(home))
}

func (s *Server) replyMarkSeen(c echo.Context) error {
	reply, err := pathID[int64](c, "reply")
	if err != nil {
		return err
	}
	if err := s.app.Sales.MarkReplySeen(ctx(c), reply); err != nil {
		return err
	}
	return redirect(c, "/")
}
