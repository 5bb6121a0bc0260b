package web

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"precedent/internal/auth"
	"precedent/internal/fault"
)

const (
	signInCookie = "precedent"
	demoCookie   = "precedent-demo" // holds the ID of whom the guest is looking as
	healthRoute  = "/health"
)

// credentialKey holds, in Echo's context, the ID of the sign-in or token that a request came with.
const credentialKey = "credential"

// identify puts the person behind a request into its context.
func (s *Server) identify(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if isRoutine(c) {
			return next(c)
		}
		who, err := s.whoIs(c)
		if err != nil {
			return err
		}
		c.SetRequest(c.Request().WithContext(auth.WithActor(ctx(c), who)))
		return next(c)
	}
}

// isRoutine reports whether a request is the same for everyone.
func isRoutine(c echo.Context) bool {
	return c.Path() == healthRoute || strings.HasPrefix(c.Path(), "/static/")
}

// whoIs takes tokens on the API alone, and cookies everywhere else.
func (s *Server) whoIs(c echo.Context) (auth.Actor, error) {
	accounts := s.app.Accounts
	if s.app.Config.Demo {
		id, _ := strconv.ParseInt(s.readCookie(c, demoCookie), 10, 64) // without one, it is the guest
		return accounts.DemoActor(ctx(c), id)
	}
	if strings.HasPrefix(c.Request().URL.Path, "/api/") {
		return s.tokenHolder(c)
	}
	secret := s.readCookie(c, signInCookie)
	if secret == "" {
		return auth.Actor{}, nil
	}
	who, credential, err := accounts.Identify(ctx(c), auth.SignIn, secret)
	c.Set(credentialKey, credential)
	return who, err
}

func (s *Server) tokenHolder(c echo.Context) (auth.Actor, error) {
	scheme, secret, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if strings.EqualFold(scheme, "Bearer") {
		who, _, err := s.app.Accounts.Identify(ctx(c), auth.Token, strings.TrimSpace(secret))
		if err != nil || who.Role != auth.Anyone {
			return who, err
		}
	}
	c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	return auth.Actor{}, fault.New(fault.Unauthorized,
		"Send a valid token as `Authorization: Bearer TOKEN`. Make one on your account's page.")
}

func signInOf(c echo.Context) int64 {
	id, _ := c.Get(credentialKey).(int64)
	return id
}

// cookie returns a cookie without its value. Over HTTPS, the prefix keeps other hosts of the domain from setting it.
func (s *Server) cookie(c echo.Context, name string) *http.Cookie {
	secure := strings.HasPrefix(s.origin(c), "https:")
	if secure {
		name = "__Host-" + name
	}
	return &http.Cookie{Name: name, Path: "/", HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode}
}

func (s *Server) readCookie(c echo.Context, name string) string {
	cookie, err := c.Cookie(s.cookie(c, name).Name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie sets a cookie for as long as a sign-in lasts. An empty value removes it.
func (s *Server) setCookie(c echo.Context, name, value string) {
	cookie := s.cookie(c, name)
	cookie.Value, cookie.MaxAge = value, auth.SignInDays*24*60*60
	if value == "" {
		cookie.MaxAge = -1
	}
	c.SetCookie(cookie)
}
