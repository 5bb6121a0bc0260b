package reconcile

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/source"
)

// Closed is what closing an offer does.
type Closed struct {
	*Outcome
	// Project is the offer as the history then has it, with the reports of the other sources that have its work.
	Project source.Counted
	// SameWork is those reports, without the offer's own.
	SameWork []source.Report
	// Rest is what remains of the linked project, if the offer takes only some of its hours.
	Rest *history.Project
	// Likely lists projects that may be the offer's work too, but would count beside it.
	Likely []history.ProjectID
	// TakenBy is another closed offer that has all of the linked project. This one's hours would count beside it.
	TakenBy history.ProjectID
}

// InDoubt reports whether some project may be the offer's work, and none surely is.
func (c *Closed) InDoubt() bool { return len(c.Likely) > 0 && len(c.SameWork) == 0 }

// Close puts an offer into the history, and gives its project and its jobs their IDs there.
func Close(ctx context.Context, stored History, o *offer.Offer) (*Closed, error) {
	closed := &Closed{}
	outcome, err := decide(ctx, stored, func(p *planner) error {
		b := p.addOffer(o)
		switch link := &o.Outcome.Link; {
		case link.Project != 0:
			if closed.TakenBy = p.offerWith(link.Project); closed.TakenBy == 0 {
				p.takeBookings(o)
			}
		case !link.Refused:
			closed.Likely = p.joinOffer(b)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	closed.Outcome = outcome
	merges := outcome.Change.Decisions.Merges
	for i := range outcome.Projects {
		switch project := &outcome.Projects[i]; project.ID {
		case merges.Root(o.Outcome.Project):
			closed.Project = project.Counted
		case merges.Root(o.Outcome.Link.Project):
			closed.Rest = &project.Project
		}
	}
	closed.SameWork = slices.DeleteFunc(slices.Clone(closed.Project.Reports), func(r source.Report) bool {
		return r.Project == o.Outcome.Project
	})
	return closed, nil
}

// addOffer adds the rows of a closed offer.
func (p *planner) addOffer(o *offer.Offer) *book {
	offers := append(p.sourcesOf(string(source.Offers)), source.Source{})[0]
	if offers.ID == 0 {
		offers = p.saveSource(source.Source{Kind: source.Offers, Tool: string(source.Offers), Name: "Closed offers"})
	}
	if o.Outcome.Project == 0 {
		o.Outcome.Project = next(&p.change.Last.Project)
	}
	if len(p.load([]history.ProjectID{o.Outcome.Project})) == 0 {
		p.addProject(o.Outcome.Project, offers.ID)
	}
	for _, job := range o.WorkedJobs() {
		if job.Past == 0 {
			job.Past = next(&p.change.Last.Job)
		}
	}
	project := o.Project()
	for i, job := range o.WorkedJobs() {
		if job.Quantity.Known() { // history has its quantities in titles, where exports keep them too
			project.Jobs[i].Title = service.WithQuantity(job.Title, job.Quantity, o.Pricing.Letter.Language)
		}
	}
	b := p.edit(project.ID)
	b.Projects = append(b.Projects, source.ProjectRow{
		ID: next(&p.change.Last.Row), Project: b.id, Source: offers.ID, Begun: project.Date,
		Heading: source.Heading{
			Code: project.Key, Name: project.Title, Customer: project.Customer, Contact: project.Contact,
			Lead: project.Lead, Lesson: project.Lesson, Attributes: project.Attributes,
		},
	})
	for _, job := range project.Jobs {
		b.Jobs = append(b.Jobs, source.JobRow{
			ID: next(&p.change.Last.Row), Job: job.ID, Project: b.id, Imported: job.Finished,
			Work: source.Work{
				Title: cmp.Or(job.Title, history.OtherWork), Type: job.Type, Date: project.Date, Finished: job.Finished,
				State: source.Done, Estimated: job.Estimated, Actual: job.Actual,
			},
		})
	}
	return b
}

// offerWith returns the closed offer that a project has become one with, or 0.
func (p *planner) offerWith(id history.ProjectID) history.ProjectID {
	for merge, merged := p.decisions.Merges[id]; merged; merge, merged = p.decisions.Merges[merge.Into] {
		if merge.Cause == source.ClosedOffer {
			return merge.Into
		}
	}
	return 0
}

// takeBookings counts once the hours that an offer took from a tracker. If the whole project is its work,
// the two become one. Otherwise the hours are taken out of the project's jobs, and the others stay.
func (p *planner) takeBookings(o *offer.Offer) {
	link, id := &o.Outcome.Link, o.Outcome.Project
	whole := o.TakesWholeProject() && len(p.load([]history.ProjectID{link.Project})) > 0
	p.changed = append(p.changed, link.Project)
	if whole {
		p.merge(link.Project, id, source.ClosedOffer)
	}
	for _, booking := range o.Bookings() {
		job := o.WorkedJob(booking.Job)
		p.decisions.Claims = append(p.decisions.Claims,
			source.Claim{By: id, Into: job.Past, Project: link.Project, Job: booking.Tracked, Hours: booking.Hours})
		if !whole {
			continue
		}
		p.decisions.Pairs = append(p.decisions.Pairs, source.Pair{
			Project: id, Job: booking.Tracked, Into: job.Past, Title: booking.Title, IntoTitle: job.Title,
		})
	}
}

// joinOffer merges the projects into an offer that are surely its work, and returns those that only may be.
func (p *planner) joinOffer(b *book) (likely []history.ProjectID) {
	p.searchRivals([]*book{b})
	own, members := p.profileOf(b), p.membersBySource()
	joined := map[source.ID]bool{}
	for _, c := range p.candidates(own, nil) {
		switch {
		case members[sourceIn{p.decisions.Merges.Root(c.id), b.source}]: // it is another offer's
		case c.certainty == certain && !joined[c.source.ID]:
			joined[c.source.ID] = true
			p.merge(c.id, b.id, source.ClosedOffer)
		case c.actual > 0:
			likely = append(likely, c.id)
		}
	}
	return likely
}

// Reopen takes a closed offer out of the history. The hours that it had taken count where they were booked again.
func Reopen(ctx context.Context, stored History, id history.ProjectID) (*Outcome, error) {
	return decide(ctx, stored, func(p *planner) error {
		var rows source.RowSet
		books := p.load([]history.ProjectID{id})
		for _, b := range books {
			for _, row := range b.Projects {
				rows.Add(row.ID)
			}
			for _, row := range b.Jobs {
				rows.Add(row.ID)
			}
		}
		p.end(books, &rows)
		for from, merge := range p.decisions.Merges {
			if (from == id || merge.Into == id) && merge.Cause != source.Chosen {
				delete(p.decisions.Merges, from)
			}
		}
		p.decisions.Pairs = slices.DeleteFunc(p.decisions.Pairs, func(pair source.Pair) bool {
			return pair.Project == id
		})
		p.decisions.Claims = slices.DeleteFunc(p.decisions.Claims, func(claim source.Claim) bool {
			if claim.By == id {
				p.changed = append(p.changed, claim.Project)
			}
			return claim.By == id
		})
		return nil
	})
}
