package offers

import (
	"context"
	"slices"

	"precedent/internal/app/advice"
	"precedent/internal/briefing"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

var ignoringRequest = listing{
	offer.ActionIgnoreRequest, offer.ActionRestoreRequest, "Ignored the request", "Restored the request",
}

// readingOf returns what is made of an offer's briefing, or nil if it has none.
func (s *Offers) readingOf(ctx context.Context, o *offer.Offer) (*briefing.Reading, error) {
	if o.Briefing == "" {
		return nil, nil
	}
	briefings, err := s.snapshots.Briefings(ctx)
	if err != nil {
		return nil, err
	}
	return briefings.Read(o.Briefing, o.Date), nil
}

// addDrafted adds the jobs of an offer's briefing that it lacks, and returns their number.
func (s *Offers) addDrafted(ctx context.Context, o *offer.Offer) (int, error) {
	if _, err := s.snapshots.FreshBriefings(ctx); err != nil {
		return 0, err
	}
	advised, err := s.Advise(ctx, o)
	if err != nil || advised.Reading == nil {
		return 0, err
	}
	lacking := slices.DeleteFunc(slices.Clone(advised.Reading.Jobs), advised.covering())
	for i := range lacking {
		if err := s.fillFromCatalogue(ctx, o.Add(advice.JobFrom(advised.Reading, &lacking[i]))); err != nil {
			return 0, err
		}
	}
	return len(lacking), nil
}

// DraftJobs adds the jobs that a draft's briefing asks for, and those that such projects usually have.
func (s *Offers) DraftJobs(ctx context.Context, id offer.ID) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		added, err := s.addDrafted(ctx, o)
		summary := words.If(added > 0, "Drafted "+words.Count(added, "job")+" from the briefing", "")
		return offer.Change{Action: offer.ActionAddJob, Summary: summary}, err
	})
}

// AddRequested adds a job for a sentence of the briefing.
func (s *Offers) AddRequested(ctx context.Context, id offer.ID, title, sentence string) (*offer.Offer, error) {
	job, err := s.newJob(ctx, NewLine{Title: title, Typed: true})
	if err != nil {
		return nil, err
	}
	job.Priority, job.Drafted.Sentence = offer.Must, history.Tidy(sentence)
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		reading, err := s.readingOf(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		// If the offer has such a job already, the lead says that it covers the request.
		same := func(other offer.Job) bool { return history.Fold(other.Title) == history.Fold(job.Title) }
		if slices.ContainsFunc(o.Jobs, same) {
			return ignoreRequest(o, sentence, true), nil
		}
		added := job
		if reading != nil {
			if i := slices.IndexFunc(reading.Jobs, func(j briefing.Job) bool { return j.Title == job.Title }); i >= 0 {
				drafted := advice.JobFrom(reading, &reading.Jobs[i])
				added.Quantity, added.Priority = drafted.Quantity, drafted.Priority
			}
		}
		return offer.Change{
			Summary: "Added " + words.Quoted(job.Title) + " from the briefing",
			Action:  offer.ActionAddJob, Job: o.Add(added).ID, Field: offer.FieldTitle, After: job.Title,
		}, nil
	})
}

// IgnoreRequest takes something that the briefing asks for off the list of what is open, or puts it back.
func (s *Offers) IgnoreRequest(ctx context.Context, id offer.ID, request string, ignore bool) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		return ignoreRequest(o, request, ignore), nil
	})
}

func ignoreRequest(o *offer.Offer, request string, ignore bool) offer.Change {
	if !o.IgnoreRequest(request, ignore) {
		return offer.Change{}
	}
	return ignoringRequest.change(offer.FieldIgnoredRequest, history.Tidy(request), request, ignore)
}

// RuleOut adds items to what the customer's document lists as not included.
func (s *Offers) RuleOut(ctx context.Context, id offer.ID, items []string) (*offer.Offer, error) {
	if len(items) == 0 || len(items) > offer.MaxJobs {
		return nil, fault.New(fault.Invalid, "Name 1 to %d things that are not included.", offer.MaxJobs)
	}
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		before := o.NotIncluded
		o.RuleOut(items...)
		return offer.Change{
			Summary: words.If(o.NotIncluded != before, "Listed "+words.Quoted(words.Series(items))+" as not included", ""),
			Action:  offer.ActionSet, Field: offer.FieldNotIncluded, Before: before, After: o.NotIncluded,
		}, nil
	})
}
