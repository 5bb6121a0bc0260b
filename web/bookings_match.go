package web

import (
	"cmp"
	"strconv"

	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/views/offerview"
	"precedent/views/ui"
)

// bookingsShow lets the lead find the project that an offer was worked as, and then match its jobs.
func (s *Server) bookingsShow(c echo.Context, o *offer.Offer) error {
	page := offerview.Bookings{Offer: o, Typed: c.QueryParam("q")}
	if id := formID[history.ProjectID](c, "project"); id != 0 {
		var err error
		if page.Matching, err = s.app.Offers.Match(ctx(c), o, id); fault.KindOf(err) != fault.Unexpected {
			page.Problem = fault.Message(err)
		} else if err != nil {
			return err
		}
	}
	if err := s.findTracked(c, &page); err != nil {
		return err
	}
	if wantsFragment(c) {
		return render(c, offerview.TrackedProjects(page))
	}
	return render(c, offerview.BookingsPage(page))
}

// findTracked lists the projects of the files that were just imported, or else those that are like the offer.
func (s *Server) findTracked(c echo.Context, page *offerview.Bookings) error {
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil || page.Matching != nil {
		return err
	}
	for _, value := range c.QueryParams()["among"] {
		id, _ := strconv.ParseInt(value, 10, 64) // no project has the ID 0
		if project := records.Project(history.ProjectID(id)); project != nil {
			page.Projects = append(page.Projects, project)
		}
	}
	if len(page.Projects) == 0 {
		page.Projects, err = s.app.History.Likes(ctx(c), new(page.Offer.Project()), page.Typed, likesShown)
	}
	return err
}

// bookingsUpload imports a tracker's export as any other file is, and then returns to the offer.
func (s *Server) bookingsUpload(c echo.Context, o *offer.Offer) error {
	files, err := importFiles(c)
	if err != nil {
		return err
	}
	return s.receiveUpload(c, files, o.ID)
}

func (s *Server) bookingsTake(c echo.Context, o *offer.Offer) error {
	jobs, err := jobFields(c, "job-", strconv.Atoi)
	if err != nil {
		return err
	}
	choices := map[history.JobID]offers.TypedChoice{}
	for tracked, job := range jobs {
		choices[tracked] = offers.TypedChoice{
			Job: offer.JobID(job), Hours: c.FormValue("hours-" + strconv.FormatInt(int64(tracked), 10)),
		}
	}
	err = s.saveUnlessChanged(c, func() (ui.Version, error) {
		current, err := s.offerOf(c)
		return offerview.ActualsVersion(cmp.Or(current, o)), err
	}, func() error {
		project, whole := formID[history.ProjectID](c, "project"), c.FormValue("whole") == "true"
		return s.app.Offers.Link(ctx(c), o.ID, project, choices, whole)
	})
	if err != nil {
		return err
	}
	return redirect(c, ui.OfferURL(o.ID, "/actuals"))
}
