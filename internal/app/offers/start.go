package offers

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"precedent/internal/app/advice"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/similar"
	"precedent/internal/words"
)

// Brief is what a lead says about a new offer, and what it starts from.
type Brief struct {
	Title, Customer, Contact, Lead, Briefing string
	Attributes                               []history.Attribute

	From         history.ProjectID // a past project, or 0
	FromJobs     []history.JobID
	PlanAsActual bool     // take the past jobs' actual hours as planned hours
	CopyOf       offer.ID // an offer or template, or 0
}

func (b *Brief) describe(o *offer.Offer) {
	o.Title, o.Customer = history.Tidy(b.Title), history.Tidy(b.Customer)
	o.Contact, o.Lead, o.Briefing = history.Tidy(b.Contact), history.Tidy(b.Lead), offer.TidyText(b.Briefing)
	for _, attribute := range b.Attributes {
		if attribute.Value != "" {
			o.SetAttribute(attribute.Name, attribute.Value)
		}
	}
}

// Start creates an offer: empty, from a past project, or as a copy.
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

// Starts is what a new offer could start from.
type Starts struct {
	Projects  []similar.Match
	Templates []offer.Summary
	Offers    []offer.Summary
}

// Starts finds past projects, templates and offers that are like a brief.
func (s *Offers) Starts(ctx context.Context, brief Brief) (Starts, error) {
	const projects, templates, offers = 6, 5, 3
	o := &offer.Offer{Date: s.today()}
	brief.describe(o)
	if err := o.Check(); err != nil {
		return Starts{}, err
	}
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return Starts{}, err
	}
	var starts Starts
	typed := o.Title+o.Customer+o.Briefing != ""
	if typed {
		draft, _ := advice.DraftFromOffer(o)
		starts.Projects = learned.Similar(draft, projects)
	}
	register, err := s.Register(ctx)
	sought := learned.Analyzer.Terms(o.Title + " " + o.Briefing)
	isSought := func(term string) bool { return slices.Contains(sought, term) }
	alike := func(title string) bool {
		return slices.ContainsFunc(learned.Analyzer.Terms(title), isSought) ||
			o.Title != "" && strings.Contains(history.Fold(title), history.Fold(o.Title))
	}
	for _, summary := range register.Live() {
		if summary.Status == offer.Template {
			if len(starts.Templates) < templates && (o.Title == "" || alike(summary.Title)) {
				starts.Templates = append(starts.Templates, *summary)
			}
		} else if typed && len(starts.Offers) < offers && summary.Jobs > 0 && alike(summary.Title) {
			starts.Offers = append(starts.Offers, *summary)
		}
	}
	return starts, err
}
