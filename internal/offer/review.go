package offer

import "time"

// Verdict is a reviewer's answer.
type Verdict string

// The verdicts.
const (
	Waiting        Verdict = ""
	Approved       Verdict = "approved"
	ChangesWanted  Verdict = "changes"
	ApprovalVoided Verdict = "voided" // approved, but edited since; worked out, never stored
)

// Review is one person's look at one offer.
type Review struct {
	Offer      ID
	OfferTitle string
	ReviewerID int64
	Reviewer   string
	AskedBy    string
	Asked      time.Time
	Request    string

	Verdict  Verdict
	Edition  int // the edition that the verdict was given on
	Answered time.Time
	Answer   string
}

// VerdictOn returns the verdict as it stands for an edition of the offer: an approval of another one is void.
func (r *Review) VerdictOn(edition int) Verdict {
	if r.Verdict == Approved && r.Edition != edition {
		return ApprovalVoided
	}
	return r.Verdict
}

// Comment is a remark on a job or, if Job is 0, on the whole offer. The customer never sees it.
type Comment struct {
	Job      JobID
	JobTitle string // as it was then, in case the job is removed
	Author   string
	At       time.Time
	Text     string
}
