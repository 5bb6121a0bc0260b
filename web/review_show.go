package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/offer"
	"precedent/views/offerview"
	"precedent/views/salesview"
	"precedent/views/ui"
)

func (s *Server) reviewPage(c echo.Context, o *offer.Offer) (page offerview.Review, err error) {
	offered, err := s.sendingOf(c, o)
	if err != nil {
		return page, err
	}
	page.Reviews, page.Seen, page.Offered = offered.Reviews, offered.Seen(), salesview.OfferedCard(offered)
	if page.Advised, err = s.app.Offers.Advise(ctx(c), o); err != nil {
		return page, err
	}
	for _, review := range page.Reviews {
		if s.app.Offers.MayAnswer(ctx(c), review) {
			page.Mine = append(page.Mine, review)
		}
	}
	if page.People, err = s.app.Offers.Reviewers(ctx(c), o); err != nil {
		return page, err
	}
	page.Comments, err = s.app.Offers.Comments(ctx(c), o.ID)
	page.Ask = c.QueryParam("ask")
	return page, err
}

func (s *Server) reviewShow(c echo.Context, o *offer.Offer) error {
	page, err := s.reviewPage(c, o)
	if err != nil {
		return err
	}
	return render(c, offerview.ReviewPage(page))
}

func (s *Server) reviewUpdate(c echo.Context, o *offer.Offer) error {
	action, reviewer, text := c.Param("action"), formID[int64](c, "reviewer"), c.FormValue("text")
	var refusal error
	switch action {
	case "ask":
		refusal = s.app.Sales.AskReview(ctx(c), o, reviewer, text)
		if refusal == nil {
			refusal = s.app.Outbox.AskReview(ctx(c), o, reviewer, text, s.linkOrigin(c))
		}
	case "withdraw":
		refusal = s.app.Offers.WithdrawReview(ctx(c), o, reviewer)
	case "answer":
		answer := offers.Answer{ReviewerID: reviewer, Approve: c.FormValue("approve") != "", Text: text}
		refusal = s.app.Sales.AnswerReview(ctx(c), o, c.FormValue("seen"), answer)
	case "take-back":
		refusal = s.app.Offers.TakeBackApproval(ctx(c), o, reviewer)
	case "comment":
		refusal = s.app.Offers.Comment(ctx(c), o, formID[offer.JobID](c, "job"), text)
	default:
		return echo.ErrNotFound
	}
	if refusal == nil {
		return redirect(c, ui.OfferURL(o.ID, "/review"))
	}
	page, err := s.reviewPage(c, o)
	if err != nil {
		return err
	}
	return renderFault(c, refusal, func(message string) templ.Component {
		page.Refused = offerview.RefusedText{Action: action, Text: text, Problem: message}
		return offerview.ReviewPage(page)
	})
}
