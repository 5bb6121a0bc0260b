package offers

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sheet"
	"precedent/internal/words"
)

// record changes the outcome of a won offer.
func (s *Offers) record(ctx context.Context, id offer.ID, mutate Mutation, save SaveFunc) (*offer.Offer, error) {
	return s.Update(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if err := o.CheckRunning(); err != nil {
			return offer.Change{}, err
		}
		return mutate(o)
	}, save)
}

// SetOutcomeField changes a job's actual hours or, if job is 0, the lesson or the last day.
func (s *Offers) SetOutcomeField(
	ctx context.Context, id offer.ID, job offer.JobID, name offer.FieldName, typed Typed,
) (*offer.Offer, error) {
	return s.record(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		jobs := o.WorkedJobs()
		switch i := slices.IndexFunc(jobs, func(j *offer.Job) bool { return j.ID == job }); {
		case name == offer.FieldActual && i >= 0:
			jobs[i].Booked, jobs[i].Typed = false, nil
			field := s.hoursField(ctx, "actual hours of "+words.Quoted(jobs[i].Title), &jobs[i].Actual)
			return field.Apply(job, name, typed)
		case name == offer.FieldLesson:
			return nameField("the lesson", &o.Outcome.Lesson).Apply(0, name, typed)
		case name == offer.FieldFinished:
			return s.finishedField(o).Apply(0, name, typed)
		}
		return offer.Change{}, ErrNoSuchField
	}, s.store.SaveOffer)
}

func (s *Offers) finishedField(o *offer.Offer) Field {
	finished := &o.Outcome.Finished
	return Field{Label: "the last day of work", Get: func() string { return finished.String() },
		Set: func(typed string) error {
			var err error
			switch history.Fold(typed) {
			case "":
				*finished = 0
				return nil
			case "today":
				*finished = s.today()
			default:
				*finished, err = sheet.ParseDate(history.Tidy(typed), sheet.AnyOrder)
			}
			if err != nil || *finished < o.Date || *finished > s.today() {
				return fault.New(fault.Invalid, "Type a day from %s to %s.", o.Date, s.today())
			}
			return nil
		}}
}

// AddUnplanned records work that was done but not offered.
func (s *Offers) AddUnplanned(ctx context.Context, id offer.ID, line NewLine) (*offer.Offer, error) {
	job, err := s.newJob(ctx, NewLine{Title: line.Title, Type: line.Type})
	if err != nil {
		return nil, err
	}
	if job.Actual, err = s.parseHours(ctx, line.Hours); err != nil {
		return nil, err
	}
	return s.record(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		o.AddUnplanned(job)
		return offer.Change{
			Summary: "Added the unplanned job " + words.Quoted(job.Title),
			Action:  offer.ActionAddUnplanned, Job: o.LastJob, Field: offer.FieldActual, After: words.Typed(job.Actual),
		}, nil
	}, s.store.SaveOffer)
}

// RemoveUnplanned takes an unplanned job away again.
func (s *Offers) RemoveUnplanned(ctx context.Context, id offer.ID, jobID offer.JobID) (*offer.Offer, error) {
	return s.record(ctx, id, func(o *offer.Offer) (change offer.Change, _ error) {
		if i := slices.IndexFunc(o.Outcome.Unplanned, func(j offer.Job) bool { return j.ID == jobID }); i >= 0 {
			job := o.Outcome.Unplanned[i]
			title, hours := words.Quoted(job.Title), words.Recorded(job.Actual)
			change = offer.Change{
				Summary: fmt.Sprintf("Removed the unplanned job %s (%s)", title, hours),
				Action:  offer.ActionRemoveUnplanned, Job: jobID, Field: offer.FieldActual,
				Before: words.Typed(job.Actual),
			}
			o.Outcome.Unplanned = slices.Delete(o.Outcome.Unplanned, i, i+1)
		}
		return change, nil
	}, s.store.SaveOffer)
}
