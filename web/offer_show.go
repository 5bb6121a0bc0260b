package web

import (
	"fmt"
	"slices"

	"github.com/labstack/echo/v4"

	"precedent/internal/offer"
	"precedent/views/offerview"
)

func (s *Server) showSheet(c echo.Context, o *offer.Offer) error {
	sheet := offerview.Sheet{Open: openRowsOf(c.QueryParams()["open"])}
	var err error
	if sheet.Advised, err = s.app.Offers.Advise(ctx(c), o); err != nil {
		return err
	}
	if sheet.Undo, err = s.app.Offers.NextUndo(ctx(c), o.ID); err != nil {
		return err
	}
	if sheet.Comments, err = s.app.Offers.Comments(ctx(c), o.ID); err != nil {
		return err
	}
	quote, err := s.app.Sales.Price(ctx(c), sheet.Advised)
	if err != nil {
		return err
	}
	sheet.Currency = quote.Terms.Currency
	if quote.Complete() && quote.Net.IsPositive() {
		sheet.Price = sheet.Currency.Format(quote.Net)
	}
	if wantsFragment(c) {
		return render(c, offerview.SheetRegion(sheet))
	}
	return render(c, offerview.SheetPage(sheet))
}

func (s *Server) offerChanges(c echo.Context, o *offer.Offer) error {
	changes, err := s.app.Offers.Changes(ctx(c), o.ID, formID[int64](c, "before"))
	if err != nil {
		return err
	}
	return render(c, offerview.ChangesPage(o, changes))
}

// openRowsOf reads "open=JOB:COUNT" values.
// The first for a job wins, since a button's own comes before the page's.
func openRowsOf(values []string) offerview.OpenRows {
	rows := offerview.OpenRows{}
	for _, value := range slices.Backward(values) {
		var job offer.JobID
		var count int
		if _, err := fmt.Sscanf(value, "%d:%d", &job, &count); err == nil {
			rows[job] = count
		}
	}
	return rows
}
