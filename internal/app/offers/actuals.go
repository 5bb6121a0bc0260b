package offers

import (
	"cmp"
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
	return s.Update(ctx, id, s.running(ctx, mutate), save)
}

// running lets a change see a won offer with its tracker's hours as they are now, and refuses any other offer.
func (s *Offers) running(ctx context.Context, mutate Mutation) Mutation {
	return func(o *offer.Offer) (offer.Change, error) {
		if err := cmp.Or(o.CheckRunning(), s.track(ctx, o)); err != nil {
			return offer.Change{}, err
		}
		change, err := mutate(o)
		if err != nil {
			return change, err
		}
		return change, s.track(ctx, o)
	}
}

// SetOutcomeField changes a job's actual hours or whether it is done or, if job is 0, the lesson or the last day.
func (s *Offers) SetOutcomeField(
	ctx context.Context, id offer.ID, job offer.JobID, name offer.FieldName, typed Typed,
) (*offer.Offer, error) {
	return s.record(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		jobs := o.Work()
		switch i := slices.IndexFunc(jobs, func(w offer.Work) bool { return w.ID == job }); {
		case name == offer.FieldActual && i >= 0:
			if jobs[i].Booked && o.Outcome.Link.Follows {
				return offer.Change{}, fault.New(fault.Conflict,
					"These hours come from %s. Correct them there, or change the matches.",
					words.Quoted(o.Outcome.Link.Name))
			}
			jobs[i].Booked, jobs[i].Typed = false, nil
			field := s.hoursField(ctx, "actual hours of "+words.Quoted(jobs[i].Title), &jobs[i].Actual)
			return field.Apply(job, name, typed)
		case name == offer.FieldDone && i >= 0:
			return s.doneField(&jobs[i]).Apply(job, name, typed)
		case name == offer.FieldLesson:
			return nameField("the lesson", &o.Outcome.Lesson).Apply(0, name, typed)
		case name == offer.FieldFinished:
			return s.finishedField(o).Apply(0, name, typed)
		}
		return offer.Change{}, ErrNoSuchField
	}, s.store.SaveOffer)
}

// doneField marks a job as done or open. Where that agrees with the tracker, the job follows the tracker again.
func (s *Offers) doneField(job *offer.Work) Field {
	return Field{
		Get: func() string { return words.If(job.Done().IsZero(), "", "on") },
		Set: func(typed string) error {
			switch open := typed == ""; {
			case open == job.DoneInTracker().IsZero():
				job.Marked = nil
			case open:
				job.Marked = &offer.Mark{}
			default:
				job.Marked = &offer.Mark{Done: s.today()}
			}
			return nil
		},
		Summary: func() string {
			return "Marked " + words.Quoted(job.Title) + words.If(job.Done().IsZero(), " as open", " as done")
		},
	}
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
		if err := o.CheckRoomForUnplanned(); err != nil {
			return offer.Change{}, err
		}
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
