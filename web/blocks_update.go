package web

import (
	"cmp"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/sales"
	"precedent/internal/document"
	"precedent/views/salesview"
	"precedent/views/ui"
)

func (s *Server) blocksShow(c echo.Context) error {
	firm, err := s.app.Sales.Firm(ctx(c))
	if err != nil {
		return err
	}
	form := salesview.BlocksForm{
		Language: cmp.Or(document.Language(c.QueryParam("language")), firm.Language),
		Saved:    c.QueryParams().Has("saved"),
	}
	if form.Blocks, err = s.app.Sales.TextBlocks(ctx(c), form.Language); err != nil {
		return err
	}
	form.Version = salesview.BlocksVersion(form.Blocks)
	return render(c, salesview.BlocksPage(form, ""))
}

func (s *Server) blocksUpdate(c echo.Context) error {
	form := salesview.BlocksForm{
		Language: document.Language(c.QueryParam("language")), Version: ui.Version(c.FormValue("version")),
	}
	names, texts := c.Request().PostForm["name"], c.Request().PostForm["text"]
	if len(names) != len(texts) {
		return echo.ErrBadRequest
	}
	for i, name := range names {
		if name != "" || texts[i] != "" {
			form.Blocks = append(form.Blocks, sales.TextBlock{Name: name, Text: texts[i]})
		}
	}
	refusal := s.saveUnlessChanged(c, func() (ui.Version, error) {
		saved, err := s.app.Sales.TextBlocks(ctx(c), form.Language)
		return salesview.BlocksVersion(saved), err
	}, func() error { return s.app.Sales.SaveTextBlocks(ctx(c), form.Language, form.Blocks) })
	if refusal == nil {
		return redirect(c, salesview.BlocksURL(form.Language)+"&saved")
	}
	return renderFault(c, refusal, func(message string) templ.Component { return salesview.BlocksPage(form, message) })
}
