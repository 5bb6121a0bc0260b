package offers

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/words"
)

// Pin makes a past job a precedent of a job, or takes the pin out.
func (s *Offers) Pin(
	ctx context.Context, id offer.ID, jobID offer.JobID, past history.PastJob, pin bool,
) (*offer.Offer, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	if pin && !records.IsEvidence(past) {
		return nil, fault.New(fault.NotFound, "That job is not among the finished work that Precedent learns from.")
	}
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		job, err := o.Job(jobID)
		if err != nil {
			return offer.Change{}, err
		}
		// A pin from before a merge names its job by the old ID, and one whose job has gone holds no place.
		for i, pinned := range job.Pinned {
			job.Pinned[i] = records.Aliases.PastJob(pinned)
		}
		job.Pinned = slices.DeleteFunc(job.Pinned, func(p history.PastJob) bool { return !records.IsEvidence(p) })
		if !job.Pin(records.Aliases.PastJob(past), pin) {
			return offer.Change{}, nil
		}
		if len(job.Pinned) > recommend.MostPrecedents {
			return offer.Change{}, fault.New(fault.Invalid,
				"A job can have %d pinned precedents. Unpin one first.", recommend.MostPrecedents)
		}
		change := pinning.change(offer.FieldPinned, fmt.Sprint(past.Job), records.PastName(past), pin)
		change.Job, change.Summary = jobID, change.Summary+" for "+words.Quoted(job.Title)
		return change, nil
	})
}

// ConfirmOwn records that the lead stands by a job's own hours, which history has questioned.
func (s *Offers) ConfirmOwn(ctx context.Context, id offer.ID, jobID offer.JobID, seen string) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		job, err := o.Job(jobID)
		if err != nil || job.OwnConfirmed() {
			return offer.Change{}, err
		}
		job.Confirmed = job.Own
		return offer.Change{
			Summary: fmt.Sprintf("Confirmed %s for %s", words.Recorded(job.Own), words.Quoted(job.Title)),
			Action:  offer.ActionConfirmOwn, Job: jobID,
		}, checkUnchanged(words.Typed(job.Own), seen)
	})
}
