package offers

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/service"
	"precedent/internal/words"
)

// Brief is what a lead says about a new offer, and what it starts from.
type Brief struct {
	Title, Customer, Contact, Lead, Briefing string
	Attributes                               []history.Attribute
	Budget, Deadline, Language               string // as typed

	Draft bool // start with the jobs of the briefing

	From         history.ProjectID // a past project, or 0
	FromJobs     []history.JobID
	PlanAsActual bool     // take the past jobs' actual hours as planned hours
	CopyOf       offer.ID // an offer or template, or 0
}

func (b *Brief) describe(o *offer.Offer) {
	o.Title, o.Customer = history.Tidy(b.Title), history.Tidy(b.Customer)
	o.Contact, o.Lead, o.Briefing = history.Tidy(b.Contact), history.Tidy(b.Lead), offer.TidyBriefing(b.Briefing)
	for _, attribute := range b.Attributes {
		if attribute.Value != "" {
			o.SetAttribute(attribute.Name, attribute.Value)
		}
	}
}

// setTerms gives an offer the budget, the deadline and the language that were typed.
func (b *Brief) setTerms(o *offer.Offer) (err error) {
	if o.Pricing.Budget, err = price.ParseAmount(b.Budget); err != nil {
		return fault.New(fault.Invalid, "The budget: %s", err)
	}
	if b.Language != "" && !slices.Contains(service.Languages, b.Language) {
		return fault.New(fault.Invalid, "Choose one of the languages.")
	}
	o.Pricing.Letter.Language = b.Language
	return DateField("the deadline", &o.Deadline).Set(b.Deadline)
}

// Start creates an offer: empty, from its briefing, from a past project, or as a copy.
func (s *Offers) Start(ctx context.Context, brief Brief) (*offer.Offer, error) {
	o, source, summary := &offer.Offer{}, "", "Started the offer"
	switch {
	case brief.CopyOf != 0:
		original, err := s.store.Offer(ctx, brief.CopyOf)
		if err != nil {
			return nil, err
		}
		o, source = original.Copy(), original.Title
	case brief.From != 0:
		records, err := s.snapshots.Records(ctx)
		if err != nil {
			return nil, err
		}
		project := records.Project(brief.From)
		if project == nil {
			return nil, fault.New(fault.Invalid, "The project to start from is no longer in the history.")
		}
		o, source = offer.FromProject(project, brief.FromJobs, brief.PlanAsActual), project.Name()
	}
	brief.describe(o)
	if err := brief.setTerms(o); err != nil {
		return nil, err
	}
	if brief.Draft {
		o.Date, summary = s.today(), "Drafted the offer from its briefing"
		if err := o.Check(); err != nil {
			return nil, err
		}
		if _, err := s.addDrafted(ctx, o); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(o.Jobs, func(job offer.Job) bool { return !job.Drafted.Usual }); i >= 0 {
			o.Title = cmp.Or(o.Title, o.Jobs[i].Title)
		}
	}
	if source != "" {
		o.Title = cmp.Or(o.Title, source)
		summary += " from " + words.Quoted(source)
	}
	if o.Title == "" {
		return nil, fault.New(fault.Invalid, "Give the offer a title.")
	}
	if brief.From != 0 {
		if err := s.carrySize(ctx, o); err != nil {
			return nil, err
		}
	}
	return o, s.Create(ctx, o, summary)
}

// carrySize gives an offer the size of the project that it starts from, and types to its jobs.
func (s *Offers) carrySize(ctx context.Context, o *offer.Offer) error {
	learned, err := s.snapshots.Current(ctx)
	if err := cmp.Or(err, o.Check()); err != nil {
		return err
	}
	for i := range o.Jobs {
		if err := s.fillFromCatalogue(ctx, &o.Jobs[i]); err != nil {
			return err
		}
	}
	o.Date = s.today()
	if factor, known := learned.Model.FactorOf(o.StartedFrom); known {
		if size := sizeOf(learned, o); size.Usual > 0 {
			o.Size = history.HoursOf(size.At(factor))
		}
	}
	return nil
}

// SaveAsTemplate stores an offer's jobs, without its customer, for starting other offers from.
func (s *Offers) SaveAsTemplate(ctx context.Context, original *offer.Offer) (*offer.Offer, error) {
	template := original.Copy()
	template.Status, template.Title = offer.Template, original.Title
	return template, s.Create(ctx, template, "Saved "+words.Quoted(original.Title)+" as a template")
}
