package web

import (
	"fmt"
	"slices"

	"github.com/labstack/echo/v4"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/views/offerview"
)

func (s *Server) showSheet(c echo.Context, o *offer.Offer) error {
	sheet := offerview.Sheet{Open: openRowsOf(c.QueryParams()["open"])}
	var err error
	if sheet.Advised, err = s.app.Offers.Advise(ctx(c), o); err != nil {
		return err
	}
	if sheet.Undo, err = s.app.Offers.Undoable(ctx(c), o.ID); err != nil {
		return err
	}
	if sheet.Comments, err = s.app.Offers.Comments(ctx(c), o.ID); err != nil {
		return err
	}
	if sheet.Outlook, err = s.app.Sales.Weigh(ctx(c), sheet.Projected()); err != nil {
		return err
	}
	if sheet.Language, err = s.app.Sales.Language(ctx(c), o); err != nil {
		return err
	}
	sheet.Moves, sheet.Briefing = sheet.Advised.Moves(), sheet.Coverage()
	if wantsFragment(c) {
		return s.renderAutosaved(c, offerview.SheetRegion(sheet))
	}
	return s.renderAutosaved(c, offerview.SheetPage(sheet))
}

// offerFindPrecedents lists the past jobs that could be pinned for a job.
func (s *Server) offerFindPrecedents(c echo.Context, o *offer.Offer) error {
	const shown = 8
	id, err := pathID[offer.JobID](c, "job")
	if err != nil {
		return err
	}
	job, err := o.Job(id)
	if err != nil {
		return err
	}
	found := offerview.FoundPrecedents{Offer: o.ID, Job: id, Sought: history.Tidy(c.QueryParam("q"))}
	pinnable := func(past history.PastJob) bool { return !o.Ignores(past) && !slices.Contains(job.Pinned, past) }
	if found.Jobs, found.Indexing, err = s.app.History.SearchJobs(ctx(c), found.Sought, pinnable, shown); err != nil {
		return err
	}
	return render(c, offerview.PinChoices(found))
}

func (s *Server) offerChanges(c echo.Context, o *offer.Offer) error {
	changes, err := s.app.Offers.Changes(ctx(c), o.ID, formID[int64](c, "before"))
	if err != nil {
		return err
	}
	return render(c, offerview.ChangesPage(o, changes))
}

// openRowsOf reads "open=JOB:1" and "open=JOB:0" values.
// The first for a job wins, since a button's own comes before the page's.
func openRowsOf(values []string) offerview.OpenRows {
	rows := offerview.OpenRows{}
	for _, value := range slices.Backward(values) {
		var job offer.JobID
		var open int
		if _, err := fmt.Sscanf(value, "%d:%d", &job, &open); err == nil {
			rows[job] = open > 0
		}
	}
	return rows
}
