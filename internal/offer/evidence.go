package offer

import (
	"slices"

	"precedent/internal/history"
)

// IgnorePast leaves a past project or job out of the offer's evidence, or restores it.
// It reports whether that changed the offer.
func (o *Offer) IgnorePast(past history.PastJob, ignore bool) bool {
	for i := 0; ignore && i < len(o.Jobs); i++ {
		for _, pinned := range slices.Clone(o.Jobs[i].Pinned) {
			if pinned == past || past.Job == 0 && pinned.Project == past.Project {
				o.Jobs[i].Pin(pinned, false)
			}
		}
	}
	if past.Job != 0 {
		return include(&o.IgnoredJobs, past, ignore)
	}
	if ignore {
		include(&o.MarkedSimilar, past.Project, false)
	}
	return include(&o.IgnoredProjects, past.Project, ignore)
}

// Ignores reports whether a past job is no evidence for the offer: it or its project is ignored, or is this offer's work.
func (o *Offer) Ignores(past history.PastJob) bool {
	return slices.Contains(o.IgnoredJobs, past) || slices.Contains(o.IgnoredProjects, past.Project) ||
		slices.Contains(o.OwnProjects(), past.Project)
}

// Pin makes a past job a precedent of the job, or takes the pin out. It reports whether that changed the job.
func (j *Job) Pin(past history.PastJob, pin bool) bool {
	changed := include(&j.Pinned, past, pin)
	j.OnlyPinned = j.OnlyPinned && len(j.Pinned) > 0
	return changed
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
