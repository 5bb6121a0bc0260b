package web

import (
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"precedent/internal/app/offers"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sample"
	"precedent/views/offerview"
	"precedent/views/ui"
)

// newOfferForm reads the form, or the address that leads to it.
func (s *Server) newOfferForm(c echo.Context) (offerview.NewOffer, error) {
	records, err := s.app.Snapshots.Records(ctx(c))
	if err != nil {
		return offerview.NewOffer{}, err
	}
	brief := offers.Brief{
		Title: c.FormValue("title"), Customer: c.FormValue("customer"), Contact: c.FormValue("contact"),
		Lead: c.FormValue("lead"), Briefing: c.FormValue("briefing"),
		Budget: c.FormValue("budget"), Deadline: c.FormValue("deadline"), Language: c.FormValue("language"),
		Draft: c.FormValue("draft") != "",
		From:  formID[history.ProjectID](c, "from"), CopyOf: formID[offer.ID](c, "copy"),
		PlanAsActual: c.FormValue("actual") != "",
	}
	for _, name := range records.Names.Attributes() {
		brief.Attributes = append(brief.Attributes,
			history.Attribute{Name: name, Value: c.FormValue(offer.AttributePrefix + name)})
	}
	for _, text := range c.Request().Form["job"] {
		if id, err := strconv.ParseInt(text, 10, 64); err == nil {
			brief.FromJobs = append(brief.FromJobs, history.JobID(id))
		}
	}
	form := offerview.NewOffer{Brief: brief, From: records.Project(brief.From), Attributes: records.Names.Attributes(),
		HasHistory: len(records.Evidence) > 0}
	if brief.CopyOf != 0 {
		form.CopyOf, err = s.app.Offers.Get(ctx(c), brief.CopyOf)
	}
	return form, err
}

// prefill fills the form from what the offer starts from.
func prefill(form *offerview.NewOffer) {
	brief := &form.Brief
	if project := form.From; project != nil {
		brief.Title, brief.Attributes = project.Title, project.Attributes
		for _, job := range project.Jobs[:min(len(project.Jobs), offer.MaxJobs)] {
			brief.FromJobs = append(brief.FromJobs, job.ID)
		}
	} else if o := form.CopyOf; o != nil {
		brief.Title, brief.Customer, brief.Contact, brief.Attributes = o.Title, o.Customer, o.Contact, o.Attributes
		brief.Briefing = o.Briefing
	}
}

// findStarts reads the briefing, and finds what the offer could start from.
func (s *Server) findStarts(c echo.Context, form *offerview.NewOffer) (err error) {
	if form.Starts, err = s.app.Offers.Starts(ctx(c), form.Brief); err != nil || form.Starts.Reading == nil {
		return err
	}
	form.Filled, err = s.app.Sales.Fill(ctx(c), form.Starts.Reading)
	return err
}

func (s *Server) offerNew(c echo.Context) error {
	form, err := s.newOfferForm(c)
	if err != nil {
		return err
	}
	prefill(&form)
	form.Brief.Lead = actor(c).Name
	if c.QueryParam("sample") != "" && s.app.Config.Demo {
		form.Brief.Briefing = sample.Enquiry(history.DateOf(s.app.Config.Now()))
	}
	if err := s.findStarts(c, &form); err != nil {
		return err
	}
	return render(c, offerview.NewOfferPage(form))
}

func (s *Server) offerNewStart(c echo.Context) error {
	form, err := s.newOfferForm(c)
	if err != nil {
		return err
	}
	prefill(&form)
	return render(c, offerview.NewOfferStart(form))
}

// offerNewStarts only reads. It is a POST because a briefing is too long for an address.
func (s *Server) offerNewStarts(c echo.Context) error {
	form, err := s.newOfferForm(c)
	if err != nil {
		return err
	}
	if err := s.findStarts(c, &form); err != nil {
		return err
	}
	return render(c, offerview.NewOfferStarts(form))
}

func (s *Server) offerCreate(c echo.Context) error {
	form, err := s.newOfferForm(c)
	if err != nil {
		return err
	}
	o, err := s.app.Offers.Start(ctx(c), form.Brief)
	if err != nil {
		return renderFault(c, err, func(message string) templ.Component {
			form.Problem = message
			_ = s.findStarts(c, &form) // if that fails too, it is for the reason that the page gives
			return offerview.NewOfferPage(form)
		})
	}
	return redirect(c, ui.OfferURL(o.ID, ""))
}
