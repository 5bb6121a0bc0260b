package offer

import "time"

// Verdict is a reviewer's answer.
type Verdict string

// The verdicts.
const (
	Waiting        Verdict = ""
	Approved       Verdict = "approved"
	ChangesWanted  Verdict = "changes"
	ApprovalVoided Verdict = "voided" // approved, but changed since; worked out, never stored
)

// Review is one person's look at one offer.
type Review struct {
	Offer      ID
	OfferTitle string
	ReviewerID int64
	Reviewer   string
	AskedBy    string
	Asked      time.Time

	Verdict  Verdict
	Answered time.Time
	Digest   Digest // of the amount and the text that the verdict was given on; older releases kept none
	Edition  int    // that the verdict was given on
	Remark   string // that came with the latest request or answer. All of them are among the offer's comments.

	// These are worked out, never stored.
	Absent  bool     // the reviewer has left or may only read, and so can no longer answer
	Changes []string // why an approval is void
}

// Stalled reports whether the review waits for someone who cannot answer.
func (r *Review) Stalled() bool { return r.Verdict == Waiting && r.Absent }

// Void marks an approval as one that no longer holds, if there are changes.
func (r *Review) Void(changes ...string) {
	if len(changes) > 0 {
		r.Verdict, r.Changes = ApprovalVoided, changes
	}
}

// Comment is a remark on a job or, if Job is 0, on the whole offer. The customer never sees it.
type Comment struct {
	Job      JobID
	JobTitle string // as it was then, in case the job is removed
	Reviewer int64  // whose review it was written in, with a request or an answer; 0 for none
	Author   string
	At       time.Time
	Text     string
}
