package upgrade

import (
	"context"
	"math"
	"slices"
	"strings"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/store"
	"precedent/internal/words"
)

func isClosed(o *offer.Offer) bool { return o.Status == offer.Closed && !o.Deleted }

// convertOffers links offers by ID to the projects that they took their hours from, and closes the closed ones again.
func convertOffers(ctx context.Context, old store.Format1, offers []*offer.Offer) error {
	projects, _, err := old.History(ctx)
	if err != nil {
		return err
	}
	byKey := make(map[string]*history.Project, len(projects))
	for i := range projects {
		byKey[projects[i].Key] = &projects[i]
	}
	for _, o := range offers {
		if o.Outcome.Project != 0 || o.Outcome.Link.Name != "" {
			continue
		}
		if ownKey := strings.HasPrefix(o.Outcome.ProjectKey, "offer-"); ownKey || isClosed(o) {
			o.Outcome.Project = projectIDOf(o)
		}
		for _, job := range o.WorkedJobs() {
			job.Past = jobIDOf(o, job)
		}
		key, err := trackedKey(ctx, old, o, projects)
		if err != nil {
			return err
		}
		link(o, key, byKey[key])
		err = old.ConvertOffer(ctx, o, func(r source.Reader, rules curation.Rules) (*source.Change, error) {
			if !isClosed(o) {
				ledger, err := r.Ledger(ctx)
				return &source.Change{Last: ledger.Last}, err
			}
			closed, err := reconcile.Close(ctx, reconcile.History{Reader: r, Rules: rules}, o)
			if err != nil {
				return nil, err
			}
			return closed.Change, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// trackedKey returns the key of the project that an offer took its hours from, or "". The second offer to be
// closed on one project got a key of its own, and only its log still names the project.
func trackedKey(ctx context.Context, old store.Format1, o *offer.Offer, projects []history.Project) (string, error) {
	const recent = 1000
	if !strings.HasPrefix(o.Outcome.ProjectKey, "offer-") {
		return o.Outcome.ProjectKey, nil
	}
	changes, err := old.OfferChanges(ctx, o.ID, math.MaxInt64, recent)
	last := slices.IndexFunc(changes, func(change offer.Change) bool { return change.Action == offer.ActionBook })
	if last < 0 || !slices.ContainsFunc(o.WorkedJobs(), func(job *offer.Job) bool { return job.Booked }) {
		return "", err
	}
	for i := range projects {
		if strings.HasSuffix(changes[last].Summary, " of "+words.Quoted(projects[i].Key)) {
			return projects[i].Key, nil
		}
	}
	return "", nil
}

// link finds out which of a project's jobs an offer's booked hours came from, since format 1 kept only the key.
// Another customer's project had that key by chance, and one that was never imported is known by its name alone.
func link(o *offer.Offer, key string, tracked *history.Project) {
	o.Outcome.Link.Name = key
	if tracked == nil || !history.MayBeSameCustomer(o.Customer, tracked.Customer) {
		return
	}
	left, wanted := map[history.JobID]float64{}, map[offer.JobID]float64{}
	for _, job := range tracked.Jobs {
		left[job.ID] = job.Actual.Value
	}
	for _, job := range o.WorkedJobs() {
		if job.Booked {
			wanted[job.ID] = job.Actual.Value
		}
	}
	const rounding = 0.005
	var bookings []offer.Booking
	for _, fits := range []func(*offer.Job, *history.Job) bool{
		func(job *offer.Job, from *history.Job) bool {
			return history.Fold(job.Title) == history.Fold(from.Title)
		},
		func(job *offer.Job, from *history.Job) bool { return math.Abs(wanted[job.ID]-left[from.ID]) < rounding },
		func(*offer.Job, *history.Job) bool { return true },
	} {
		for _, job := range o.WorkedJobs() {
			for i := range tracked.Jobs {
				from := &tracked.Jobs[i]
				if hours := min(wanted[job.ID], left[from.ID]); hours > rounding && fits(job, from) {
					bookings = append(bookings, offer.Booking{
						Tracked: from.ID, Title: from.Title, Job: job.ID, Hours: hours,
					})
					wanted[job.ID], left[from.ID] = wanted[job.ID]-hours, left[from.ID]-hours
				}
			}
		}
	}
	_, all := tracked.Totals()
	o.Outcome.Link = offer.Link{
		Project: tracked.ID, Name: tracked.Name(), Bookings: bookings,
		Whole: o.ActualTotal().Value > all.Value-rounding || len(bookings) == 0,
	}
}

// withClosed returns the history that format 1 showed: each closed offer in the place of the imported projects
// that have its key, or else its title and customer and began in its time.
func withClosed(imported []history.Project, offers []*offer.Offer) []history.Project {
	const leadTime = 60 // days
	byKey, byTitle := map[string]bool{}, map[string][]*offer.Offer{}
	var closed []history.Project
	for _, o := range offers {
		if isClosed(o) {
			title := history.Fold(o.Title)
			byKey[o.Outcome.ProjectKey], byTitle[title], closed = true, append(byTitle[title],
				o), append(closed, o.Project())
		}
	}
	return append(slices.DeleteFunc(imported, func(p history.Project) bool {
		return byKey[p.Key] || slices.ContainsFunc(byTitle[history.Fold(p.Name())], func(o *offer.Offer) bool {
			inTime := p.Date >= o.Date-leadTime && p.Date <= o.Outcome.Finished
			return inTime && (p.Customer == "" || history.Fold(p.Customer) == history.Fold(o.Customer))
		})
	}), closed...)
}
