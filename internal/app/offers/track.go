package offers

import (
	"context"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/words"
)

// track brings a won offer up to date with its addenda and its linked project, in memory. The next change stores that.
// While the history lacks the project, the hours stay as they were last stored.
func (s *Offers) track(ctx context.Context, o *offer.Offer) error {
	if o.Status != offer.Won || o.IsAddendum() {
		return nil
	}
	link := &o.Outcome.Link
	if err := s.amend(ctx, o); err != nil || !link.Follows {
		return err
	}
	records, err := s.snapshots.FreshRecords(ctx)
	if err != nil {
		return err
	}
	project := records.Project(link.Project)
	if project == nil {
		return nil
	}
	link.Bookings = slices.DeleteFunc(link.Bookings, func(b offer.Booking) bool { return b.By == offer.ByGroup })
	o.Track(project, records.Aliases)
	undecided := link.Undecided(project)
	if !link.Whole || len(undecided) == 0 {
		return nil
	}
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return err
	}
	for i, placed := range place(learned, o, undecided, (*service.Catalogue).PlaceByTitle) {
		if placed.Reason.Sure() {
			link.Book(undecided[i], placed.Job, offer.ByTitle)
		}
	}
	if err := s.matchByGroup(ctx, link, project); err != nil {
		return err
	}
	o.Track(project, records.Aliases)
	return nil
}

// matchByGroup sends the undecided jobs of an epic or component where the lead has sent the others. Tickets without
// hours go too, so that they keep the job open.
func (s *Offers) matchByGroup(ctx context.Context, link *offer.Link, project *history.Project) error {
	undecided := link.Undecided(project)
	answered := slices.ContainsFunc(link.Bookings, func(b offer.Booking) bool { return b.By == offer.ByLead })
	if len(undecided) == 0 || !answered {
		return nil
	}
	details, err := s.Details(ctx, project.ID)
	if err != nil {
		return err
	}
	groupOf := func(id history.JobID) string { return details[id].Group }
	settled := link.SettledGroups(groupOf)
	for _, job := range undecided {
		if to, found := settled[groupOf(job.ID)]; found {
			link.Book(job, to, offer.ByGroup)
		}
	}
	return nil
}

// placement is the offer's job that a tracked one seems to belong to. It has none without a Reason.
type placement struct {
	Job    offer.JobID
	Reason service.Reason
}

// place looks for each tracked job among the offer's. A title that is matched already goes where it went before.
func place(
	learned *snapshot.Snapshot, o *offer.Offer, tracked []history.Job,
	find func(c *service.Catalogue, offered, tracked []service.Job) []service.Match,
) []placement {
	work := o.Work()
	offered, sought := make([]service.Job, len(work)), make([]service.Job, len(tracked))
	for i, job := range work {
		offered[i] = service.Job{Title: job.Title, Type: job.Type, Hours: job.Planned}
	}
	for i, job := range tracked {
		sought[i] = service.Job{Title: job.Title, Type: job.Type, Hours: job.Estimated}
	}
	known := matchedTitles(o)
	placements := make([]placement, len(tracked))
	for i, match := range find(learned.Model.Services(), offered, sought) {
		if earlier, found := known[history.Fold(tracked[i].Title)]; found {
			placements[i] = earlier
		} else if match.Reason != service.NoMatch {
			placements[i] = placement{work[match.Index].ID, match.Reason}
		}
	}
	return placements
}

// matchedTitles returns where the tracked jobs of each folded title went. It is a guess if they went different ways.
func matchedTitles(o *offer.Offer) map[string]placement {
	known := map[string]placement{}
	for _, booking := range o.Outcome.Link.Bookings {
		title := history.Fold(booking.Title)
		if earlier, found := known[title]; !found {
			known[title] = placement{booking.Job, service.SameTitle}
		} else if earlier.Job != booking.Job {
			known[title] = placement{booking.Job, service.RelatedTitle}
		}
	}
	return known
}

// checkMatched refuses an offer with hours that are on none of its jobs. History could learn nothing from them.
func checkMatched(o *offer.Offer, records *snapshot.Records) error {
	if project := records.Project(o.Outcome.Link.Project); project != nil && len(o.Unmatched(project)) > 0 {
		return fault.New(fault.Conflict, "The project was not closed, because %s has hours that are not matched yet.",
			words.Quoted(project.Name()))
	}
	return nil
}
