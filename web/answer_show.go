package web

import (
	"errors"
	"net/http"
	"regexp"
	"strconv"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/sales"
	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/views/customerview"
)

// answerRoutes are the customer's. They go by the link's secret alone, whoever is signed in.
func (s *Server) answerRoutes() {
	s.get(offer.CustomerPath, auth.Anyone, s.withVisit(s.answerShow))
	s.post(offer.CustomerPath, auth.Anyone, s.withVisit(s.answerSave))
	s.get(offer.CustomerPath+"/pdf", auth.Anyone, s.withVisit(s.answerPDF))
	s.get(offer.CustomerPath+"/logo", auth.Anyone, s.withVisit(func(c echo.Context, _ *sales.Visit) error {
		return s.firmLogo(c)
	}))
	s.get(offer.CustomerPath+"/style", auth.Anyone, answerStyle)
}

func (s *Server) withVisit(handler func(echo.Context, *sales.Visit) error) echo.HandlerFunc {
	return s.fewAtOnce(func(c echo.Context) error {
		// This names the server and never the address. Under no-referrer, a form's Origin would be "null".
		c.Response().Header().Set("Referrer-Policy", "strict-origin")
		c.Response().Header().Set("X-Robots-Tag", "noindex, nofollow, noarchive")
		visit, err := s.app.Sales.Visit(ctx(c), c.QueryParam("key"), clientAddress(c))
		if err == nil {
			err = handler(c, visit)
		}
		kind := fault.KindOf(err)
		if err != nil && (kind == fault.NotFound || kind == fault.Throttled) {
			return renderStatus(c, statusOf[kind], customerview.RefusedPage(kind == fault.Throttled))
		}
		return err
	})
}

func typedReply(c echo.Context) sales.TypedReply {
	typed := sales.TypedReply{
		Accept: c.FormValue("step") == "accept", Name: c.FormValue("name"), Remark: c.FormValue("remark"),
		Variant: formID[offer.VariantID](c, "variant"), Seal: c.FormValue("seal"),
		Reason: offer.LossReason(c.FormValue("reason")),
	}
	for _, value := range c.Request().Form["option"] {
		if id, err := strconv.Atoi(value); err == nil { // the seal refuses an order that lacks one
			typed.Options = append(typed.Options, offer.JobID(id))
		}
	}
	return typed
}

func (s *Server) answerShow(c echo.Context, visit *sales.Visit) error {
	choice := typedReply(c)
	return answerPage(c, visit, sales.TypedReply{Variant: choice.Variant, Options: choice.Options}, nil)
}

func answerPage(c echo.Context, visit *sales.Visit, typed sales.TypedReply, refusal error) (err error) {
	page := customerview.Page{Visit: visit, Key: c.QueryParam("key"), Typed: typed, Refusal: refusal}
	status := http.StatusOK
	if refusal != nil {
		status = statusOf[fault.KindOf(refusal)]
	}
	if visit.Content == nil {
		return renderStatus(c, http.StatusGone, customerview.OfferPage(page))
	}
	if visit.Stage == sales.Replied {
		typed.Variant, typed.Options = visit.Ordered.Variant, visit.Ordered.Options
	}
	if page.Order, err = visit.Content.Order(typed.Variant, typed.Options); err != nil {
		return echo.ErrBadRequest
	}
	return renderStatus(c, status, customerview.OfferPage(page))
}

func (s *Server) answerSave(c echo.Context, visit *sales.Visit) error {
	if step := c.FormValue("step"); step != "accept" && step != "decline" {
		return echo.ErrBadRequest
	}
	typed := typedReply(c)
	switch err := s.app.Sales.Reply(ctx(c), visit, typed); {
	case err == nil, errors.Is(err, sales.ErrNotOpen):
		// The page says how things stand, so a form that is sent twice leads to the receipt.
		return redirect(c, customerview.URL("", c.QueryParam("key")))
	case errors.Is(err, sales.ErrNoName), errors.Is(err, sales.ErrLongRemark), errors.Is(err, sales.ErrOtherSum):
		return answerPage(c, visit, typed, err)
	default:
		return err
	}
}

func (s *Server) answerPDF(c echo.Context, visit *sales.Visit) error {
	file, err := s.app.Sales.VisitPDF(ctx(c), visit)
	if err != nil {
		return err
	}
	download(c, file.Name)
	return c.Blob(http.StatusOK, "application/pdf", file.Content)
}

var hexColour = regexp.MustCompile(`^[0-9a-f]{6}$`)

// answerStyle gives the page the firm's colour, which the content security policy allows only in a stylesheet.
func answerStyle(c echo.Context) error {
	colour := c.QueryParam("colour")
	if !hexColour.MatchString(colour) {
		return echo.ErrNotFound
	}
	return c.Blob(http.StatusOK, "text/css; charset=utf-8", []byte("html.for-customer { --accent: #"+colour+"; }\n"))
}
