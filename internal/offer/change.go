package offer

import (
	"strings"
	"time"
)

// Change is one event in an offer's log: a sentence for people, and its facts for queries.
type Change struct {
	ID      int64
	Author  string
	At      time.Time
	Summary string // "Set own hours of “Concept” to “12”"

	Action Action
	Job    JobID // 0 unless it is about one job
	// Before and After are the field's values as its control shows them. They mean nothing without a Field.
	Field         FieldName
	Before, After string

	// Changes in a row with the same Run and author, such as the steps of a drag, are logged and undone as one.
	Run      string
	Undoable bool
	Reverted bool // undone or, if it is an undo, redone
}

// Undoable is what one person can undo and redo next. A change whose ID is 0 is none.
type Undoable struct{ Undo, Redo Change }

// Action is what a change did. Its values are stored.
type Action string

// The actions.
const (
	ActionCreate  Action = "create"
	ActionDelete  Action = "delete"
	ActionRestore Action = "restore"
	ActionSet     Action = "set"
	ActionUndo    Action = "undo" // has the job and the field of what it took back
	ActionRedo    Action = "redo" // the same

	ActionAddJob    Action = "add-job" // has no job if several were added at once
	ActionRemoveJob Action = "remove-job"
	ActionMoveJob   Action = "move-job"

	ActionAcceptProposal Action = "accept-proposal" // has no job if several were accepted at once
	ActionIgnoreProposal Action = "ignore-proposal"
	ActionUndecide       Action = "undecide"

	ActionAddForgotten     Action = "add-forgotten"
	ActionIgnoreForgotten  Action = "ignore-forgotten"
	ActionRestoreForgotten Action = "restore-forgotten"
	ActionIgnoreRequest    Action = "ignore-request"
	ActionRestoreRequest   Action = "restore-request"
	ActionIgnorePast       Action = "ignore-past"
	ActionRestorePast      Action = "restore-past"
	ActionMarkSimilar      Action = "mark-similar"
	ActionUnmarkSimilar    Action = "unmark-similar"

	ActionPin        Action = "pin"
	ActionUnpin      Action = "unpin"
	ActionConfirmOwn Action = "confirm-own"

	ActionAskReview        Action = "ask-review"
	ActionWithdrawReview   Action = "withdraw-review"
	ActionApprove          Action = "approve"
	ActionTakeBackApproval Action = "take-back-approval"
	ActionAskChanges       Action = "ask-changes"
	ActionComment          Action = "comment"

	ActionKeepLeftovers   Action = "keep-leftovers"
	ActionRemoveLeftovers Action = "remove-leftovers"
	ActionChangeCurrency  Action = "change-currency"

	ActionAcceptCut     Action = "accept-cut" // has no job if several were accepted at once
	ActionIgnoreCut     Action = "ignore-cut"
	ActionReopenCut     Action = "reopen-cut"
	ActionAddVariant    Action = "add-variant"
	ActionRemoveVariant Action = "remove-variant"

	ActionSavings Action = "savings" // decided on the Savings tab, which earlier releases had

	ActionSend   Action = "send"
	ActionRevise Action = "revise"
	ActionWin    Action = "win"
	ActionLose   Action = "lose"
	ActionRevert Action = "revert"

	ActionExplainLoss Action = "explain-loss"

	ActionMakeLink   Action = "make-link"
	ActionRevokeLink Action = "revoke-link"

	ActionAddUnplanned    Action = "add-unplanned"
	ActionRemoveUnplanned Action = "remove-unplanned"
	ActionBook            Action = "book"
	ActionLink            Action = "link"
	ActionUnlink          Action = "unlink"
	ActionClose           Action = "close"
	ActionReopen          Action = "reopen"
)

// BearsOnJobs reports whether the change can alter which jobs the offer has, or what history knows of them.
func (c Change) BearsOnJobs() bool {
	if c.Field != "" && (c.Action == ActionSet || c.Action == ActionUndo || c.Action == ActionRedo) {
		return c.Job != 0
	}
	return c.Action != ActionMoveJob
}

const (
	undid = "Undid: "
	redid = "Redid: "
)

// Subject returns the summary of the change itself, or of the one that it undid or redid.
func (c Change) Subject() string {
	return strings.TrimPrefix(strings.TrimPrefix(c.Summary, undid), redid)
}

// Reversed returns the change that undoes this one or, if this is an undo, redoes.
func (c Change) Reversed() Change {
	reversed := Change{
		Summary: undid + c.Subject(), Action: ActionUndo, Job: c.Job, Field: c.Field, Before: c.After, After: c.Before,
	}
	if c.Action == ActionUndo {
		reversed.Summary, reversed.Action = redid+c.Subject(), ActionRedo
	}
	return reversed
}
