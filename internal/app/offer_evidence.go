package app

import (
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// include puts an item into a list or takes it out, and reports whether that changed the list.
func include[T comparable](list *[]T, item T, wanted bool) bool {
	i := slices.Index(*list, item)
	switch {
	case wanted && i < 0:
		*list = append(*list, item)
	case !wanted && i >= 0:
		*list = slices.Delete(*list, i, i+1)
	default:
		return false
	}
	return true
}

// PastName names a past project or, if past.Job is set, one of its jobs. It is empty if history no longer has it.
func (r *Records) PastName(past offer.PastJob) string {
	project := r.Project(past.Project)
	if project == nil {
		return ""
	}
	if past.Job == 0 {
		return project.Name()
	}
	if i := slices.IndexFunc(project.Jobs, func(j history.Job) bool { return j.ID == past.Job }); i >= 0 {
		return project.Jobs[i].Title + " in " + project.Name()
	}
	return ""
}

// markPast runs mark, which reports whether it changed the offer, and logs that with a verb before the name of what was marked.
func (s *Offers) markPast(ctx context.Context, id offer.ID, past offer.PastJob, on bool, verb string, mark func(*offer.Offer) bool) (*offer.Offer, error) {
	records, err := s.app.Knowledge.Records(ctx)
	if err != nil {
		return nil, err
	}
	name := records.PastName(past)
	if name == "" && on {
		return nil, fault.New(fault.NotFound, "That is no longer in the history.")
	}
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		return offer.Change{Summary: words.If(mark(o), verb+" "+quoted(name), "")}, nil
	})
}

// IgnorePast leaves a past project, or with past.Job one of its jobs, out of this offer's evidence, or restores it.
func (s *Offers) IgnorePast(ctx context.Context, id offer.ID, past offer.PastJob, ignore bool) (*offer.Offer, error) {
	return s.markPast(ctx, id, past, ignore, words.If(ignore, "Ignored", "Restored"), func(o *offer.Offer) bool {
		if past.Job != 0 {
			return include(&o.IgnoredJobs, past, ignore)
		}
		if ignore {
			include(&o.MarkedSimilar, past.Project, false)
		}
		return include(&o.IgnoredProjects, past.Project, ignore)
	})
}

// MarkSimilar records that the lead finds a past project really similar, which teaches the similarity weights.
func (s *Offers) MarkSimilar(ctx context.Context, id offer.ID, project history.ProjectID, similar bool) (*offer.Offer, error) {
	verb := words.If(similar, "Marked as similar", "Took the mark off")
	return s.markPast(ctx, id, offer.PastJob{Project: project}, similar, verb, func(o *offer.Offer) bool {
		return include(&o.MarkedSimilar, project, similar)
	})
}

// Dismiss keeps a forgotten job from being proposed for this offer again, or allows it again.
func (s *Offers) Dismiss(ctx context.Context, id offer.ID, title string, dismiss bool) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		summary := words.If(dismiss, "Ignored", "Restored") + " the forgotten job " + quoted(title)
		return offer.Change{Summary: words.If(include(&o.Dismissed, history.Tidy(title), dismiss), summary, "")}, nil
	})
}
