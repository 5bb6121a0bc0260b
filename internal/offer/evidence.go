package offer

import (
	"slices"

	"precedent/internal/history"
)

// PastJob points to one job in history or, if Job is 0, to a whole project.
type PastJob struct {
	Project history.ProjectID `json:"project"`
	Job     history.JobID     `json:"job"`
}

// IgnorePast leaves a past project or job out of the offer's evidence, or restores it.
// It reports whether that changed the offer.
func (o *Offer) IgnorePast(past PastJob, ignore bool) bool {
	if past.Job != 0 {
		return include(&o.IgnoredJobs, past, ignore)
	}
	if ignore {
		include(&o.MarkedSimilar, past.Project, false)
	}
	return include(&o.IgnoredProjects, past.Project, ignore)
}

// MarkSimilar records whether the lead finds a past project really similar, and reports whether that is new.
func (o *Offer) MarkSimilar(project history.ProjectID, similar bool) bool {
	return include(&o.MarkedSimilar, project, similar)
}

// Dismiss keeps a forgotten job from being proposed again, or allows it. It reports whether that changed the offer.
func (o *Offer) Dismiss(title string, dismiss bool) bool {
	return include(&o.Dismissed, history.Tidy(title), dismiss)
}

// JudgesSimilarity reports whether the lead started from, marked or ignored a past project.
func (o *Offer) JudgesSimilarity() bool {
	return o.StartedFrom != 0 || len(o.MarkedSimilar)+len(o.IgnoredProjects) > 0
}

// SimilarProjects returns the projects that the lead started from or marked. Ignoring one is the last word on it.
func (o *Offer) SimilarProjects() []history.ProjectID {
	chosen := slices.Clone(o.MarkedSimilar)
	if o.StartedFrom != 0 {
		chosen = append(chosen, o.StartedFrom)
	}
	slices.Sort(chosen)
	return slices.DeleteFunc(slices.Compact(chosen), func(id history.ProjectID) bool {
		return slices.Contains(o.IgnoredProjects, id)
	})
}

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
