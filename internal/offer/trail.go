package offer

import "slices"

// Trail is what an offer's last edit did to its advice, so that the page can say which numbers moved, and why.
type Trail struct {
	Edition int     `json:"edition"` // that the edit made
	Cause   string  `json:"cause"`   // the edit, as the log tells it
	Run     string  `json:"run,omitempty"`
	History int64   `json:"history"` // the version of the history that the figures are from
	Before  Figures `json:"before"`
	After   Figures `json:"after"`
}

// Figures are an offer's size and typical hours at one moment, before rounding.
type Figures struct {
	Size    float64           `json:"size"`
	Factor  float64           `json:"factor"` // the size, as a factor on what its jobs usually take
	Typical map[JobID]float64 `json:"typical,omitempty"`
}

// HistoryChanged is the cause of the moves that no edit of the offer made.
const HistoryChanged = "The history or the firm’s settings changed"

// Follow records an edit that has just been made. Edits of one run count as one.
func (o *Offer) Follow(change Change, history int64, before, after Figures) {
	last := o.Trail
	o.Trail = Trail{o.Edition, change.Summary, change.Run, history, before, after}
	if change.Run != "" && change.Run == last.Run && last.Edition == o.Edition-1 && last.History == history {
		o.Trail.Before = last.Before
	}
	for i := range o.Jobs {
		switch job := &o.Jobs[i]; {
		case job.Decision != Accepted:
			job.MovedBy = ""
		case differ(before.Typical[job.ID], after.Typical[job.ID]):
			job.MovedBy = change.Summary
		case last.Edition > 0 && differ(last.After.Typical[job.ID], before.Typical[job.ID]):
			job.MovedBy = HistoryChanged
		}
	}
}

// LastMove returns the figures that those of now have moved from, and the cause. The cause is empty if the offer
// has not been edited yet.
func (o *Offer) LastMove(history int64, now Figures) (from Figures, cause string) {
	trail := &o.Trail
	if trail.Edition != o.Edition {
		return Figures{}, ""
	}
	moved := func(job Job) bool { return differ(trail.After.Typical[job.ID], now.Typical[job.ID]) }
	if trail.Edition > 0 && trail.History != history && slices.ContainsFunc(o.Jobs, moved) {
		return trail.After, HistoryChanged
	}
	return trail.Before, trail.Cause
}

// differ reports whether two figures are more than 0.5% apart.
func differ(a, b float64) bool { return max(a, b) > 1.005*min(a, b) }
