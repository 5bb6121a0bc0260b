package web

import (
	"slices"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/views/offerview"
	"precedent/views/ui"
)

// bookingsNew starts with the imported project that is this offer's work, if there is one.
func (s *Server) bookingsNew(c echo.Context, o *offer.Offer) error {
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return err
	}
	match := offerview.BookingMatch{Offer: o, Project: offers.TrackedProject(o, records.Projects)}
	if match.Project != nil {
		match.Bookings, err = s.app.Offers.MatchBookings(ctx(c), o, match.Project)
		if fault.KindOf(err) == fault.TooLarge {
			match.Problem = fault.Message(err)
		} else if err != nil {
			return err
		}
	}
	return render(c, offerview.BookingsPage(match))
}

// bookingsRead stores nothing. The files stay in the form, which sends them again when another project is chosen.
func (s *Server) bookingsRead(c echo.Context, o *offer.Offer) error {
	match := offerview.BookingMatch{Offer: o}
	if err := s.matchUpload(c, &match); err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			match.Problem = message
			return offerview.BookingsMatch(match)
		})
	}
	return render(c, offerview.BookingsMatch(match))
}

func (s *Server) matchUpload(c echo.Context, match *offerview.BookingMatch) error {
	files, err := importFiles(c)
	if err != nil {
		return err
	}
	if match.Projects, err = s.app.Sources.ReadProjects(ctx(c), files); err != nil {
		return err
	}
	match.Project = offers.TrackedProject(match.Offer, match.Projects)
	chosen := c.QueryParam("project")
	if i := slices.IndexFunc(match.Projects, func(p history.Project) bool { return p.Key == chosen || len(match.Projects) == 1 }); i >= 0 {
		match.Project = &match.Projects[i]
	}
	if match.Project != nil {
		match.Bookings, err = s.app.Offers.MatchBookings(ctx(c), match.Offer, match.Project)
	}
	return err
}

func (s *Server) bookingsApply(c echo.Context, o *offer.Offer) error {
	form := c.Request().PostForm
	titles, types, hours, jobs := form["title"], form["type"], form["hours"], form["job"]
	if n := len(titles); n == 0 || n > offer.MaxJobs || len(types) != n || len(hours) != n || len(jobs) != n {
		return fault.New(fault.Invalid, "Choose the time entries first.")
	}
	bookings := make([]offers.Booking, len(titles))
	for i := range bookings {
		booked, _ := strconv.ParseFloat(hours[i], 64) // unreadable hours are 0, which is refused by name
		job, err := strconv.Atoi(jobs[i])
		if err != nil {
			return badBody(err)
		}
		bookings[i] = offers.Booking{Title: titles[i], Type: types[i], Hours: booked, Job: offer.JobID(job)}
	}
	if err := s.app.Offers.ApplyBookings(ctx(c), o.ID, form.Get("key"), bookings); err != nil {
		return err
	}
	return redirect(c, ui.OfferURL(o.ID, "/actuals"))
}
