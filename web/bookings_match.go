package web

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/views/offerview"
	"precedent/views/ui"
)

// bookingsShow lets the lead find the project that an offer is worked as: among those of the files that were just
// imported, or else by search.
func (s *Server) bookingsShow(c echo.Context, o *offer.Offer) error {
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return err
	}
	var projects []*history.Project
	for _, value := range c.QueryParams()["among"] {
		id, _ := strconv.ParseInt(value, 10, 64) // no project has the ID 0
		if project := records.Project(history.ProjectID(id)); project != nil {
			projects = append(projects, project)
		}
	}
	if linked := records.Project(o.Outcome.Link.Project); o.Outcome.Link.Follows && slices.Contains(projects, linked) {
		return redirect(c, ui.OfferURL(o.ID, "/actuals"))
	}
	page := offerview.Bookings{Offer: o, Typed: c.QueryParam("q")}
	if len(projects) == 0 {
		if projects, err = s.app.History.Likes(ctx(c), new(o.Project()), page.Typed, likesShown); err != nil {
			return err
		}
	}
	if page.Projects, err = s.app.Offers.Candidates(ctx(c), projects); err != nil {
		return err
	}
	if wantsFragment(c) {
		return render(c, offerview.TrackedProjects(page))
	}
	return render(c, offerview.BookingsPage(page))
}

// bookingsUpload imports a tracker's export as any other file is, and then returns to the offer.
func (s *Server) bookingsUpload(c echo.Context, o *offer.Offer) error {
	reading, err := s.receiveUpload(c, o.ID)
	if err != nil {
		return err
	}
	return followTask(c, reading)
}

func (s *Server) bookingsLink(c echo.Context, o *offer.Offer) error {
	o, err := s.app.Offers.Link(ctx(c), o.ID, formID[history.ProjectID](c, "project"), c.FormValue("all") == "true")
	if err != nil {
		return err
	}
	matching, err := s.app.Offers.Matching(ctx(c), o)
	if err != nil {
		return err
	}
	if matching.Waiting > 0 {
		return redirect(c, offerview.MatchesURL(o.ID, false))
	}
	return redirect(c, ui.OfferURL(o.ID, "/actuals"))
}

func (s *Server) matchesShow(c echo.Context, o *offer.Offer) error {
	matching, err := s.app.Offers.Matching(ctx(c), o)
	if fault.KindOf(err) == fault.Conflict { // that page says why there is nothing to match
		return redirect(c, ui.OfferURL(o.ID, "/actuals"))
	}
	if err != nil {
		return err
	}
	return render(c, offerview.MatchesPage(offerview.Matches{
		Offer: o, Matching: matching, All: c.QueryParam("all") == "true", Page: formID[int](c, "page"),
	}))
}

func (s *Server) matchesSave(c echo.Context, o *offer.Offer) error {
	matches, err := matchesOf(c)
	if err != nil {
		return err
	}
	var matching *offers.Matching
	err = s.saveUnlessChanged(c, func() (ui.Version, error) {
		if o, err = s.offerOf(c); err != nil {
			return "", err
		}
		if matching, err = s.app.Offers.Matching(ctx(c), o); err != nil {
			return "", err
		}
		return offerview.MatchesVersion(o, matching), nil
	}, func() error { return s.app.Offers.Match(ctx(c), o, matches) })
	if err != nil {
		return err
	}
	if c.FormValue("more") != "" && matching.Waiting > 0 {
		return redirect(c, offerview.MatchesURL(o.ID, false))
	}
	return redirect(c, ui.OfferURL(o.ID, "/actuals"))
}

func matchesOf(c echo.Context) (offers.Matches, error) {
	matches := offers.Matches{Whole: c.FormValue("whole") == "true", Jobs: map[history.JobID]offers.TypedChoice{}}
	jobs, err := jobFields(c, "job-", strconv.Atoi)
	for tracked, job := range jobs {
		matches.Jobs[tracked] = offers.TypedChoice{
			Job: offer.JobID(job), Hours: c.FormValue("hours-" + strconv.FormatInt(int64(tracked), 10)),
		}
	}
	switch others := c.FormValue("others"); {
	case others == offerview.UnplannedTogether:
		title := cmp.Or(history.Tidy(c.FormValue("others-title")), history.OtherWork)
		matches.Others = &offer.Choice{Job: offer.Unplanned, Title: title}
	case others != "" && err == nil:
		job, err := strconv.Atoi(others)
		if err != nil {
			return matches, badBody(err)
		}
		matches.Others = &offer.Choice{Job: offer.JobID(job)}
	}
	return matches, err
}
