package web

import (
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/views/accountview"
)

// SetUpLink returns the address at which the first admin is created.
func SetUpLink(origin, secret string) string { return origin + "/set-up?key=" + secret }

func (s *Server) signInShow(c echo.Context) error {
	next := localAddress(c.QueryParam("next"))
	if actor(c).Role != auth.Anyone {
		return redirect(c, next)
	}
	hasAdmin, err := s.app.Accounts.HasAdmin(ctx(c))
	if err != nil {
		return err
	}
	return render(c, accountview.SignInPage(accountview.SignInForm{Next: next, NoAdmin: !hasAdmin}))
}

func (s *Server) signInSubmit(c echo.Context) error {
	form := accountview.SignInForm{Email: c.FormValue("email"), Next: localAddress(c.FormValue("next"))}
	secret, err := s.app.Accounts.SignIn(ctx(c), form.Email, c.FormValue("password"), clientOf(c))
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			form.Error = message
			return accountview.SignInPage(form)
		})
	}
	return s.enter(c, secret, form.Next)
}

// enter gives the browser its sign-in and sends it on.
func (s *Server) enter(c echo.Context, secret, next string) error {
	s.setCookie(c, signInCookie, secret)
	return redirect(c, next)
}

// localAddress returns an address if it is on this site, and else the home page.
// Browsers read a backslash as a slash; Parse refuses the tabs and line breaks that they skip.
func localAddress(address string) string {
	if _, err := url.Parse(address); err != nil || !strings.HasPrefix(address, "/") ||
		strings.HasPrefix(address, "//") || strings.Contains(address, `\`) {
		return "/"
	}
	return address
}

func (s *Server) setUpForm(c echo.Context) (form accountview.SetUpForm, err error) {
	form = accountview.SetUpForm{Key: c.FormValue("key"), Name: c.FormValue("name"), Email: c.FormValue("email")}
	if err := s.app.Accounts.CheckSetUp(ctx(c), form.Key); err != nil {
		return form, err
	}
	form.Leads, err = s.app.Accounts.UnknownLeads(ctx(c))
	return form, err
}

func (s *Server) setUpShow(c echo.Context) error {
	form, err := s.setUpForm(c)
	if err != nil {
		return err
	}
	return render(c, accountview.SetUpPage(form, ""))
}

func (s *Server) setUpSubmit(c echo.Context) error {
	form, err := s.setUpForm(c)
	if err != nil {
		return err
	}
	secret, err := s.app.Accounts.SetUp(ctx(c), form.Key, form.Name, form.Email, c.FormValue("password"), clientOf(c))
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component { return accountview.SetUpPage(form, message) })
	}
	return s.enter(c, secret, "/")
}

func (s *Server) joinShow(c echo.Context) error {
	person, err := s.app.Accounts.Invited(ctx(c), c.FormValue("key"))
	if err != nil {
		return err
	}
	return render(c, accountview.JoinPage(person, c.FormValue("key"), ""))
}

func (s *Server) joinSubmit(c echo.Context) error {
	key := c.FormValue("key")
	person, err := s.app.Accounts.Invited(ctx(c), key)
	if err != nil {
		return err
	}
	secret, err := s.app.Accounts.Join(ctx(c), key, c.FormValue("password"), clientOf(c))
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			return accountview.JoinPage(person, key, message)
		})
	}
	return s.enter(c, secret, "/")
}
