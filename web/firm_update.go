package web

import (
	"errors"
	"io"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/sales"
	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/price"
	"precedent/views/salesview"
)

// maxFirmForm has room for a logo and the longest texts, and little more, so that a refusal names the logo's limit.
const maxFirmForm = document.MaxLogoBytes + 448<<10

func (s *Server) firmShow(c echo.Context) error {
	firm, err := s.app.Sales.Firm(ctx(c))
	if err != nil {
		return err
	}
	logo, err := s.app.Sales.Logo(ctx(c))
	if err != nil {
		return err
	}
	form := salesview.FirmFormOf(firm)
	form.HasLogo, form.Saved = len(logo) > 0, c.QueryParams().Has("saved")
	return render(c, salesview.FirmPage(form, ""))
}

func (s *Server) firmLogo(c echo.Context) error {
	logo, err := s.app.Sales.Logo(ctx(c))
	if err != nil {
		return err
	}
	if len(logo) == 0 {
		return echo.ErrNotFound
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return c.Blob(http.StatusOK, "image/png", logo)
}

func (s *Server) firmUpdate(c echo.Context) error {
	if err := c.Request().ParseForm(); err != nil {
		return badBody(err)
	}
	// The whole body fits in memory, so no temporary file is left behind.
	err := c.Request().ParseMultipartForm(maxFirmForm)
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return badBody(err)
	}
	form := typedFirm(c)
	refusal := s.saveFirm(c, form)
	if refusal == nil {
		return redirect(c, "/settings?saved")
	}
	current, err := s.app.Sales.Firm(ctx(c))
	if err != nil {
		return err
	}
	form.Exchange = exchangeToAsk(form, current.Terms.Currency)
	return renderFault(c, refusal, func(message string) templ.Component { return salesview.FirmPage(form, message) })
}

// exchangeToAsk returns the question that goes with a form whose currency is not the saved one.
func exchangeToAsk(form salesview.FirmForm, saved price.Currency) salesview.ExchangeForm {
	typed, err := price.ParseCurrency(form.Currency)
	switch {
	case err != nil || typed == saved:
		return salesview.ExchangeForm{}
	case form.Exchange.From == saved && form.Exchange.To == typed:
		return form.Exchange
	}
	return salesview.ExchangeForm{From: saved, To: typed}
}

func typedFirm(c echo.Context) salesview.FirmForm {
	form := salesview.FirmForm{
		Version: formID[int](c, "version"), HasLogo: c.FormValue("has-logo") != "",
		Sender: document.Sender{
			Name: c.FormValue("name"), Address: c.FormValue("address"), Details: c.FormValue("details"),
			Colour: c.FormValue("colour"),
		},
		Currency: c.FormValue("currency"), VAT: c.FormValue("vat"), Rounding: c.FormValue("rounding"),
		Language: document.Language(c.FormValue("language")), ValidDays: c.FormValue("valid-days"),
		Texts: map[document.Language]sales.Texts{},
		Exchange: salesview.ExchangeForm{
			From: price.Currency(c.FormValue("exchange-from")), To: price.Currency(c.FormValue("exchange-to")),
			Rate: c.FormValue("exchange-rate"),
		},
	}
	for _, language := range document.Languages {
		form.Texts[language] = sales.Texts{
			Introduction: c.FormValue("introduction-" + string(language)),
			Payment:      c.FormValue("payment-" + string(language)),
			Assumptions:  c.FormValue("assumptions-" + string(language)),
			Terms:        c.FormValue("terms-" + string(language)),
		}
	}
	return form
}

func (s *Server) saveFirm(c echo.Context, form salesview.FirmForm) error {
	currency, err := price.ParseCurrency(form.Currency)
	if err != nil {
		return err
	}
	vat, err := price.ParsePercent(form.VAT)
	if err != nil {
		return faultAt("VAT", err)
	}
	rounding, err := price.ParseAmount(form.Rounding)
	if err != nil {
		return faultAt("Rounding", err)
	}
	exchangeRate, err := price.ParseExchangeRate(form.Exchange.Rate)
	if err != nil {
		return faultAt("Exchange rate", err)
	}
	logo, err := uploadedLogo(c)
	if err != nil {
		return err
	}
	err = s.app.Sales.SaveFirm(ctx(c), sales.Firm{
		Version: form.Version, Sender: form.Sender, Language: form.Language, ValidDays: sales.ParseDays(form.ValidDays),
		Texts: form.Texts, Terms: price.Terms{Currency: currency, VAT: vat.Decimal, Rounding: rounding.Decimal},
		Conversion: sales.Conversion{From: form.Exchange.From, To: form.Exchange.To, Rate: exchangeRate.Decimal},
	})
	if err != nil || logo == nil && c.FormValue("remove-logo") == "" {
		return err
	}
	return s.app.Sales.SaveLogo(ctx(c), logo)
}

// uploadedLogo returns the logo that came with the form, or nil.
func uploadedLogo(c echo.Context) ([]byte, error) {
	file, _, err := c.Request().FormFile("logo")
	if errors.Is(err, http.ErrMissingFile) || c.Request().MultipartForm == nil {
		return nil, nil
	}
	if err != nil {
		return nil, badBody(err)
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	return document.ReadLogo(content)
}

// faultAt says which field of a form a complaint is about.
func faultAt(field string, err error) error {
	return fault.New(fault.KindOf(err), "%s: %s", field, fault.Message(err))
}
