package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/outbox"
	"precedent/internal/auth"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/views/mailview"
	"precedent/views/ui"
)

func (s *Server) mailRoutes() {
	s.get(mailview.Address, auth.Admin, s.mailShow)
	s.post(mailview.Address, auth.Admin, s.mailUpdate)
	s.post(mailview.Address+"/test", auth.Admin, s.mailTest)
	s.post(mailview.Address+"/mails/:mail", auth.Admin, func(c echo.Context) error {
		return s.mailSettle(c, 0, mailview.Address)
	})
	s.post("/offers/:offer/mails/:mail", auth.Lead, s.withOffer(func(c echo.Context, o *offer.Offer) error {
		return s.mailSettle(c, o.ID, ui.OfferURL(o.ID, "/send"))
	}))
}

func (s *Server) mailPage(c echo.Context) (page mailview.Settings, err error) {
	if page.Saved, err = s.app.Outbox.Server(ctx(c)); err != nil {
		return page, err
	}
	firm, err := s.app.Sales.Firm(ctx(c))
	if err != nil {
		return page, err
	}
	page.Typed, page.JustSaved = page.Saved, c.QueryParams().Has("saved")
	if page.Saved.Host == "" {
		page.Typed = outbox.Server{Port: 587, Encryption: outbox.StartTLS, FromName: firm.Sender.Name}
	}
	own, err := s.app.Outbox.Signed(ctx(c), mail.Mail{})
	if err != nil {
		return page, err
	}
	page.TestTo = own.ReplyTo
	page.Mails, err = s.app.Outbox.Latest(ctx(c))
	return page, err
}

func (s *Server) mailShow(c echo.Context) error {
	page, err := s.mailPage(c)
	if err != nil {
		return err
	}
	return render(c, mailview.SettingsPage(page, ""))
}

func (s *Server) mailUpdate(c echo.Context) error {
	typed := outbox.Server{
		Host: c.FormValue("host"), Port: formID[int](c, "port"), Encryption: outbox.Encryption(c.FormValue("encryption")),
		User: c.FormValue("user"), From: c.FormValue("from"), FromName: c.FormValue("from-name"),
	}
	refusal := s.saveUnlessChanged(c, func() (ui.Version, error) {
		saved, err := s.app.Outbox.Server(ctx(c))
		return mailview.VersionOf(saved), err
	}, func() error {
		if c.FormValue("remove") != "" {
			return s.app.Outbox.RemoveServer(ctx(c))
		}
		return s.app.Outbox.SaveServer(ctx(c), typed, c.FormValue("password"))
	})
	if refusal == nil {
		return redirect(c, mailview.Address+"?saved")
	}
	return s.mailRefuse(c, refusal, func(page *mailview.Settings) { page.Typed = typed })
}

func (s *Server) mailTest(c echo.Context) error {
	if refusal := s.app.Outbox.SendTest(ctx(c), c.FormValue("to")); refusal != nil {
		return s.mailRefuse(c, refusal, func(page *mailview.Settings) { page.TestTo = c.FormValue("to") })
	}
	return redirect(c, mailview.Address)
}

func (s *Server) mailRefuse(c echo.Context, refusal error, keepTyped func(*mailview.Settings)) error {
	page, err := s.mailPage(c)
	if err != nil {
		return err
	}
	keepTyped(&page)
	return renderFault(c, refusal, func(message string) templ.Component { return mailview.SettingsPage(page, message) })
}

// mailSettle sends a troubled mail again or drops it. It must be about the offer, unless that is 0.
func (s *Server) mailSettle(c echo.Context, about offer.ID, next string) error {
	id, err := pathID[mail.ID](c, "mail")
	if err != nil {
		return err
	}
	seen := mail.Mail{ID: id, Offer: about, Attempts: formID[int](c, "attempts")}
	if err := s.app.Outbox.Settle(ctx(c), seen, c.FormValue("again") != ""); err != nil {
		return err
	}
	return redirect(c, next)
}
