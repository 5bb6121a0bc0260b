package advice

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
)

// DraftFromOffer returns what advice depends on, and for each of the draft's jobs its index in the offer.
func DraftFromOffer(o *offer.Offer) (draft *recommend.Draft, lines []int) {
	draft = &recommend.Draft{
		Title: o.Title, Customer: o.Customer, Contact: o.Contact, Lead: o.Lead,
		Date: o.Date, Attributes: o.Attributes, Size: o.Size,
		IgnoredProjects: o.IgnoredProjects, IgnoredJobs: o.IgnoredJobs,
		NotMissing: slices.Concat(o.Dismissed, o.Answer.Chosen.Without, o.Addendum.Ordered),
	}
	// Once it is worked on, the offer is in the history itself, and must not vouch for its own hours.
	for _, own := range o.OwnProjects() {
		draft.IgnoredProjects = append(slices.Clip(draft.IgnoredProjects), own)
	}
	for i := range o.Jobs {
		switch job := &o.Jobs[i]; {
		case job.Recurring(): // history knows the hours of projects, not of a month or a year
			draft.NotMissing = append(draft.NotMissing, job.Title)
		case job.Kind == offer.Hourly,
			job.Kind == offer.FixedPrice && job.Planned().Known,
			job.Kind == offer.Percentage && job.Percent > 0:
			lines = append(lines, i)
		case job.Kind != offer.Section:
			draft.NotMissing = append(draft.NotMissing, job.Title)
		}
	}
	for _, line := range lines {
		job := &o.Jobs[line]
		drafted := recommend.DraftJob{Title: job.Title, Type: job.Type, Optional: !job.Counted()}
		if job.Kind == offer.Percentage {
			drafted.Share = job.Percent / 100
			for _, base := range o.Base(line) {
				if i, found := slices.BinarySearch(lines, base); found {
					drafted.Base = append(drafted.Base, i)
				}
			}
		} else {
			drafted.Own, drafted.Planned, drafted.Confirmed = job.Own, job.Planned(), job.OwnConfirmed()
			drafted.Pinned, drafted.OnlyPinned = job.Pinned, job.OnlyPinned
			drafted.Quantity = job.Quantity
		}
		draft.Jobs = append(draft.Jobs, drafted)
	}
	return draft, lines
}

// draftFromProject reads a project in the history format as an offer: its estimates are the lead's own hours.
func draftFromProject(project *history.Project) *recommend.Draft {
	draft := &recommend.Draft{
		Title: project.Title, Customer: project.Customer, Contact: project.Contact, Lead: project.Lead,
		Date: project.Date, Attributes: project.Attributes, Size: project.Size,
		Jobs: make([]recommend.DraftJob, len(project.Jobs)),
	}
	for i, job := range project.Jobs {
		draft.Jobs[i] = recommend.DraftJob{Title: job.Title, Type: job.Type, Own: job.Estimated, Planned: job.Estimated}
	}
	return draft
}
