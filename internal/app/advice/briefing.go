package advice

import (
	"context"

	"precedent/internal/briefing"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/search"
)

// Drafter makes first drafts from any number of briefings, by one history.
type Drafter struct {
	model Model
	read  func(text string, today history.Date) *briefing.Reading
}

// DrafterFromFile learns from a file of history under the default rules, and stores nothing.
func DrafterFromFile(ctx context.Context, path string) (*Drafter, error) {
	model, err := ModelFromFile(ctx, path, "")
	if err != nil {
		return nil, err
	}
	return &Drafter{model, briefing.NewReader(model.Services(), nil, search.NewAnalyzer(nil, nil)).Read}, nil
}

// Drafter drafts by the firm's history and its past briefings.
func (a *Adviser) Drafter(ctx context.Context) (*Drafter, error) {
	briefings, err := a.snapshots.FreshBriefings(ctx)
	if err != nil {
		return nil, err
	}
	learned, err := a.snapshots.Current(ctx)
	return &Drafter{learned, briefings.Read}, err
}

// Draft reads a briefing, and proposes hours for its jobs as the page of the drafted offer would.
func (d *Drafter) Draft(text string, today history.Date) (*FirstDraft, error) {
	o := &offer.Offer{Briefing: offer.TidyBriefing(text), Date: today}
	if o.Briefing == "" {
		return nil, fault.New(fault.Invalid, "The briefing is empty.")
	}
	if err := o.Check(); err != nil {
		return nil, err
	}
	reading := d.read(o.Briefing, today)
	o.Title, o.Customer, o.Contact = reading.Title, reading.Customer, reading.Contact
	for _, job := range reading.Jobs {
		o.Add(JobFrom(reading, &job))
	}
	draft, lines := DraftFromOffer(o)
	proposals := make([]*recommend.Proposal, len(o.Jobs)) // a recurring line gets none
	for i, proposal := range d.model.Advise(Briefed(draft, reading)).Jobs {
		proposals[lines[i]] = proposal
	}
	return newFirstDraft(reading, o, proposals), nil
}

// JobFrom returns the line of an offer for a job of a briefing. What is asked for is a must. What is usual gets no
// priority, so that history says whether it can be left out.
func JobFrom(reading *briefing.Reading, job *briefing.Job) offer.Job {
	line := offer.Job{Title: job.Title, Type: job.Type, Quantity: job.Quantity, Period: job.Period}
	if !line.Quantity.Known() {
		line.Quantity.Unit = job.Unit
	}
	switch {
	case job.Sentence == nil:
		line.Drafted = offer.Drafted{Usual: true, Having: job.Having}
		if job.Having > 0 {
			line.Drafted.Of = len(reading.Similar)
		}
		return line
	case job.Optional:
		line.Priority = offer.Could
	default:
		line.Priority = offer.Must
	}
	line.Drafted.Sentence = job.Sentence.Text
	return line
}

// Briefed adds to a draft what its briefing says: its jobs help to find similar projects, and what it rules out is not
// proposed as forgotten. The reading may be nil.
func Briefed(draft *recommend.Draft, reading *briefing.Reading) *recommend.Draft {
	if reading != nil {
		for _, job := range reading.Jobs {
			draft.Expected = append(draft.Expected, job.Title)
		}
		for _, job := range reading.RuledOut {
			draft.NotMissing = append(draft.NotMissing, job.Title)
		}
	}
	return draft
}
