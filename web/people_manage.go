package web

import (
	"context"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/words"
	"precedent/views/accountview"
	"precedent/views/ui"
)

const peopleAddress = "/settings/people"

func (s *Server) peopleView(c echo.Context) (view accountview.PeopleView, err error) {
	view.Invitee.Name, view.Invitee.Role = c.QueryParam("name"), auth.Lead
	if view.People, err = s.app.Accounts.People(ctx(c)); err != nil {
		return view, err
	}
	view.UnknownLeads, err = s.app.Accounts.UnknownLeads(ctx(c))
	return view, err
}

func (s *Server) peopleShow(c echo.Context) error {
	view, err := s.peopleView(c)
	if err != nil {
		return err
	}
	return render(c, accountview.PeoplePage(view))
}

// peopleShowLink shows a link in the reply that made it, since a redirect would have to carry it in an address.
func (s *Server) peopleShowLink(c echo.Context, name, secret string) error {
	if secret == "" || s.app.Config.Demo {
		return redirect(c, peopleAddress)
	}
	view, err := s.peopleView(c)
	if err != nil {
		return err
	}
	view.Link, view.LinkFor = auth.JoinLink(s.origin(c), secret), name
	person, err := s.app.Accounts.Invited(ctx(c), secret)
	if err != nil {
		return err
	}
	mailed, err := s.app.Outbox.Invite(ctx(c), person, s.linkOrigin(c))
	if err != nil {
		return err
	}
	view.MailedTo = words.If(mailed, person.Email, "")
	return render(c, accountview.PeoplePage(view))
}

func personFrom(c echo.Context) (person auth.Person, err error) {
	person.Name, person.Email = history.Tidy(c.FormValue("name")), c.FormValue("email")
	person.Role, err = auth.ParseRole(c.FormValue("role"))
	return person, err
}

func (s *Server) peopleInvite(c echo.Context) error {
	typed, err := personFrom(c)
	if err != nil {
		return err
	}
	secret, refusal := s.app.Accounts.Invite(ctx(c), typed.Name, typed.Email, typed.Role)
	if refusal == nil {
		return s.peopleShowLink(c, typed.Name, secret)
	}
	view, err := s.peopleView(c)
	if err != nil {
		return err
	}
	return renderFault(c, refusal, func(message string) templ.Component {
		view.Invitee, view.Error = typed, message
		return accountview.PeoplePage(view)
	})
}

func (s *Server) peopleMarkAsLeft(c echo.Context) error {
	if err := s.app.Accounts.MarkAsLeft(ctx(c), c.FormValue("name")); err != nil {
		return err
	}
	return redirect(c, peopleAddress)
}

func (s *Server) personOf(c echo.Context) (auth.Person, error) {
	id, err := pathID[int64](c, "person")
	if err != nil {
		return auth.Person{}, err
	}
	return s.app.Accounts.Person(ctx(c), id)
}

func (s *Server) personView(c echo.Context) (view accountview.PersonView, err error) {
	if view.Person, err = s.personOf(c); err != nil {
		return view, err
	}
	view.Typed = view.Person
	view.UnknownLeads, err = s.app.Accounts.UnknownLeads(ctx(c))
	return view, err
}

func (s *Server) personShow(c echo.Context) error {
	view, err := s.personView(c)
	if err != nil {
		return err
	}
	return render(c, accountview.PersonPage(view, ""))
}

func (s *Server) personChange(c echo.Context) error {
	view, err := s.personView(c)
	if err != nil {
		return err
	}
	if view.Typed, err = personFrom(c); err != nil {
		return err
	}
	err = s.saveUnlessChanged(c, func() (ui.Version, error) {
		person, err := s.personOf(c)
		return accountview.PersonVersion(person), err
	}, func() error {
		return s.app.Accounts.Change(ctx(c), view.Person.ID, view.Typed.Name, view.Typed.Email, view.Typed.Role)
	})
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			return accountview.PersonPage(view, message)
		})
	}
	if view.Person.ID == actor(c).ID && view.Typed.Role < auth.Admin {
		return redirect(c, "/")
	}
	return redirect(c, peopleAddress)
}

// personLink returns the handler for an action that ends in a new link.
func (s *Server) personLink(action func(context.Context, int64) (secret string, err error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		person, err := s.personOf(c)
		if err != nil {
			return err
		}
		secret, err := action(ctx(c), person.ID)
		if err != nil {
			return err
		}
		return s.peopleShowLink(c, person.Name, secret)
	}
}

func (s *Server) personDeactivate(c echo.Context) error {
	person, err := s.personOf(c)
	if err != nil {
		return err
	}
	if err := s.app.Accounts.Deactivate(ctx(c), person.ID); err != nil {
		return err
	}
	return redirect(c, peopleAddress)
}
