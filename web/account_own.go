package web

import (
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/views/accountview"
)

func (s *Server) accountView(c echo.Context) (accountview.AccountView, error) {
	account, err := s.app.Accounts.Own(ctx(c))
	return accountview.AccountView{Account: account, SignIn: signInOf(c), Origin: s.origin(c)}, err
}

func (s *Server) accountShow(c echo.Context) error {
	if s.app.Config.Demo {
		colleagues, err := s.app.Accounts.Colleagues(ctx(c))
		if err != nil {
			return err
		}
		return render(c, accountview.DemoAccountPage(colleagues))
	}
	view, err := s.accountView(c)
	if err != nil {
		return err
	}
	view.PasswordChanged = c.QueryParams().Has("changed")
	return render(c, accountview.AccountPage(view))
}

func (s *Server) accountSignOut(c echo.Context) error {
	// The browser forgets its cookie even if a full disk keeps the server from forgetting it.
	s.setCookie(c, signInCookie, "")
	if err := s.app.Accounts.Revoke(ctx(c), signInOf(c)); err != nil {
		return err
	}
	return redirect(c, "/sign-in")
}

func (s *Server) accountChangePassword(c echo.Context) error {
	view, err := s.accountView(c)
	if err != nil {
		return err
	}
	secret, err := s.app.Accounts.ChangePassword(ctx(c), c.FormValue("present"), c.FormValue("password"), clientOf(c))
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			view.PasswordError = message
			return accountview.AccountPage(view)
		})
	}
	return s.enter(c, secret, "/account?changed")
}

// accountAddToken shows the token in its reply, since a redirect would have to carry it in an address.
func (s *Server) accountAddToken(c echo.Context) error {
	role, err := auth.ParseRole(c.FormValue("role"))
	if err != nil {
		return err
	}
	secret, refusal := s.app.Accounts.NewToken(ctx(c), c.FormValue("name"), role, formID[int](c, "days"))
	view, err := s.accountView(c)
	if err != nil {
		return err
	}
	if refusal != nil {
		return renderFault(c, refusal, func(message string) templ.Component {
			view.TokenName, view.TokenError = c.FormValue("name"), message
			return accountview.AccountPage(view)
		})
	}
	view.NewToken = secret
	return render(c, accountview.AccountPage(view))
}

func (s *Server) accountRevoke(c echo.Context) error {
	if err := s.app.Accounts.Revoke(ctx(c), formID[int64](c, "id")); err != nil {
		return err
	}
	return redirect(c, "/account")
}

func (s *Server) accountLookAs(c echo.Context) error {
	s.setCookie(c, demoCookie, strconv.Itoa(formID[int](c, "id")))
	return redirect(c, "/")
}
