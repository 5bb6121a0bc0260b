package offers

import (
	"context"
	"fmt"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// listing is how the log tells of putting an item into one of an offer's lists, and of taking it out.
type listing struct {
	put, take         offer.Action
	putVerb, takeVerb string
}

var (
	ignoring = listing{offer.ActionIgnorePast, offer.ActionRestorePast, "Ignored", "Restored"}
	pinning  = listing{offer.ActionPin, offer.ActionUnpin, "Pinned", "Unpinned"}
	marking  = listing{offer.ActionMarkSimilar, offer.ActionUnmarkSimilar, "Marked as similar", "Took the mark off"}

	dismissing = listing{
		offer.ActionIgnoreForgotten, offer.ActionRestoreForgotten,
		"Ignored the forgotten job", "Restored the forgotten job",
	}
)

// change logs that an item, which people know by a name, was put in or taken out.
func (l listing) change(list offer.FieldName, item, name string, put bool) offer.Change {
	if put {
		return offer.Change{Summary: l.putVerb + " " + words.Quoted(name), Action: l.put, Field: list, After: item}
	}
	return offer.Change{Summary: l.takeVerb + " " + words.Quoted(name), Action: l.take, Field: list, Before: item}
}

// editList runs an edit that reports whether it changed the offer, and logs the change if so.
func (s *Offers) editList(
	ctx context.Context, id offer.ID, change offer.Change, edit func(*offer.Offer) bool,
) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if !edit(o) {
			return offer.Change{}, nil
		}
		return change, nil
	})
}

// pastName names a past project or job. One that has left the history can still be taken out of a list.
func (s *Offers) pastName(ctx context.Context, past history.PastJob, put bool) (string, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return "", err
	}
	name := records.PastName(past)
	if name == "" && put {
		return "", fault.New(fault.NotFound, "That is no longer in the history.")
	}
	return name, nil
}

// IgnorePast leaves a past project, or with past.Job one of its jobs, out of this offer's evidence, or restores it.
func (s *Offers) IgnorePast(ctx context.Context, id offer.ID, past history.PastJob, ignore bool) (*offer.Offer, error) {
	name, err := s.pastName(ctx, past, ignore)
	if err != nil {
		return nil, err
	}
	list, item := offer.FieldIgnoredProject, fmt.Sprint(past.Project)
	if past.Job != 0 {
		list, item = offer.FieldIgnoredJob, fmt.Sprint(past.Job)
	}
	change := ignoring.change(list, item, name, ignore)
	return s.editList(ctx, id, change, func(o *offer.Offer) bool { return o.IgnorePast(past, ignore) })
}

// MarkSimilar records that the lead finds a past project really similar, which teaches the similarity weights.
func (s *Offers) MarkSimilar(
	ctx context.Context, id offer.ID, project history.ProjectID, similar bool,
) (*offer.Offer, error) {
	name, err := s.pastName(ctx, history.PastJob{Project: project}, similar)
	if err != nil {
		return nil, err
	}
	change := marking.change(offer.FieldSimilarProject, fmt.Sprint(project), name, similar)
	return s.editList(ctx, id, change, func(o *offer.Offer) bool { return o.MarkSimilar(project, similar) })
}

// Dismiss keeps a forgotten job from being proposed for this offer again, or allows it again.
func (s *Offers) Dismiss(ctx context.Context, id offer.ID, title string, dismiss bool) (*offer.Offer, error) {
	change := dismissing.change(offer.FieldDismissed, history.Tidy(title), title, dismiss)
	return s.editList(ctx, id, change, func(o *offer.Offer) bool { return o.Dismiss(title, dismiss) })
}
