package offers

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/words"
)

// NewLine is a line of an offer as it was typed or pasted.
type NewLine struct {
	Kind  offer.Kind
	Title string
	Type  string
	Hours string
	// Typed lines are charged as often as their service. Pasted ones are charged once, and so keep their sum.
	Typed bool
}

var errTooManyLines = fault.New(fault.Invalid, "Add 1 to %d jobs at a time.", offer.MaxJobs)

// AddLines appends lines to a draft. A job without a type takes its service's.
func (s *Offers) AddLines(ctx context.Context, id offer.ID, lines []NewLine) (*offer.Offer, error) {
	if len(lines) == 0 || len(lines) > offer.MaxJobs {
		return nil, errTooManyLines
	}
	jobs := make([]offer.Job, len(lines))
	for i, line := range lines {
		var err error
		if jobs[i], err = s.newJob(ctx, line); err != nil {
			if len(lines) > 1 && fault.KindOf(err) == fault.Invalid {
				title := words.If(line.Title != "", ", "+words.Quoted(line.Title), "")
				err = fault.New(fault.Invalid, "Row %d%s: %s", i+1, title, err)
			}
			return nil, err
		}
	}
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		for _, job := range jobs {
			o.Add(job)
		}
		if len(jobs) > 1 {
			return offer.Change{Action: offer.ActionAddJob, Summary: "Added " + words.Count(len(jobs), "job")}, nil
		}
		return offer.Change{
			Summary: "Added " + words.Quoted(jobs[0].Title),
			Action:  offer.ActionAddJob, Job: o.LastJob, Field: offer.FieldTitle, After: jobs[0].Title,
		}, nil
	})
}

func (s *Offers) newJob(ctx context.Context, line NewLine) (offer.Job, error) {
	job := offer.Job{Title: history.Tidy(line.Title), Type: history.Tidy(line.Type)}
	if job.Title == "" {
		return job, fault.New(fault.Invalid, "Type a title first.")
	}
	err := job.SetKind(line.Kind)
	switch {
	case err != nil || job.Kind == offer.Section:
		return job, err
	case strings.HasSuffix(strings.TrimSpace(line.Hours), "%"):
		job.Kind = offer.Percentage
		err = percentField("", &job.Percent).Set(line.Hours)
	default:
		job.Own, err = s.parseHours(ctx, line.Hours)
	}
	if err == nil && line.Typed && job.Kind != offer.Percentage {
		err = s.fillPeriod(ctx, &job)
	}
	if err != nil {
		return job, err
	}
	return job, s.fillFromCatalogue(ctx, &job)
}

// fillType gives a job without a type its service's, since the rate depends on it.
func (s *Offers) fillType(ctx context.Context, job *offer.Job) error {
	if job.Type != "" || job.Kind == offer.Section {
		return nil
	}
	learned, err := s.snapshots.Current(ctx)
	if err == nil {
		job.Type = s.snapshots.Naming(learned).TypeOf(job.Title, learned.Model)
	}
	return err
}

// fillPeriod charges a new job as often as its service is.
func (s *Offers) fillPeriod(ctx context.Context, job *offer.Job) error {
	learned, err := s.snapshots.Current(ctx)
	if err == nil {
		job.Period = s.snapshots.Naming(learned).PeriodOf(job.Title)
	}
	return err
}

func (s *Offers) titleField(ctx context.Context, job *offer.Job) Field {
	field := required(nameField("the title of "+words.Quoted(job.Title), &job.Title))
	set := field.Set
	field.Set = func(typed string) error {
		if service.ReadQuantity(job.Title).Known() { // it goes with the title that stated it
			job.Quantity = history.Quantity{}
		}
		if err := set(typed); err != nil {
			return err
		}
		return s.fillFromCatalogue(ctx, job)
	}
	return field
}

// RemoveJob takes a line out of a draft.
func (s *Offers) RemoveJob(ctx context.Context, id offer.ID, job offer.JobID) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		removed, err := o.Remove(job)
		return offer.Change{
			Summary: "Removed " + words.Quoted(removed.Title),
			Action:  offer.ActionRemoveJob, Job: job, Field: offer.FieldTitle, Before: removed.Title,
		}, err
	})
}

// MoveJob moves a line down by some places, or up if they are negative.
func (s *Offers) MoveJob(ctx context.Context, id offer.ID, job offer.JobID, places int) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		from, err := o.Position(job)
		to := min(max(from+places, 0), len(o.Jobs)-1)
		if err != nil || to == from {
			return offer.Change{}, err
		}
		change := offer.Change{
			Summary: fmt.Sprintf("Moved %s to line %d", words.Quoted(o.Jobs[from].Title), to+1),
			Action:  offer.ActionMoveJob, Job: job, Run: fmt.Sprint("move ", job),
			Field: offer.FieldLine, Before: strconv.Itoa(from + 1), After: strconv.Itoa(to + 1),
		}
		return change, o.Move(job, to)
	})
}

func (s *Offers) jobField(
	ctx context.Context, o *offer.Offer, id offer.JobID, name offer.FieldName,
) (Field, error) {
	job, err := o.Job(id)
	if err != nil {
		return Field{}, err
	}
	title := words.Quoted(job.Title)
	of := " of " + title
	switch name {
	case offer.FieldTitle:
		return s.titleField(ctx, job), nil
	case offer.FieldType:
		return nameField("the type"+of, &job.Type), nil
	case offer.FieldQuantity:
		return quantityField("the quantity"+of, job, o.Pricing.Letter.Language), nil
	case offer.FieldText:
		return textField("the customer text"+of, &job.Text, offer.TidyText), nil
	case offer.FieldNote:
		return textField("the internal note"+of, &job.Note, offer.TidyText), nil
	case offer.FieldOwn:
		return s.hoursField(ctx, "own hours"+of, &job.Own), nil
	case offer.FieldPlanned:
		return s.plannedField(ctx, o, job), nil
	case offer.FieldPercent:
		return percentField("the percentage"+of, &job.Percent), nil
	case offer.FieldAmount:
		return amountField("the amount"+of, &job.Amount), nil
	case offer.FieldKind:
		return Field{
			Get:     func() string { return string(job.Kind) },
			Set:     func(typed string) error { return job.SetKind(offer.Kind(typed)) },
			Summary: func() string { return "Set the kind" + of + " to " + words.Quoted(job.Kind.Label()) },
		}, nil
	case offer.FieldOfSection:
		return SwitchField(&job.OfSection,
			"Made "+title+" a share of its section", "Made "+title+" a share of the whole offer"), nil
	case offer.FieldOnlyPinned:
		return SwitchField(&job.OnlyPinned,
			"Went by the pinned precedents only for "+title, "Went by all precedents for "+title), nil
	case offer.FieldOptional:
		return SwitchField(&job.Optional, "Made "+title+" optional", "Made "+title+" part of the total"), nil
	}
	return s.chargeField(ctx, o, job, name)
}
