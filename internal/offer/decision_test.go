package offer

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/history"
)

func TestDecidingKeepsTypedHoursAndDropsAcceptedOnes(t *testing.T) {
	hours := history.HoursOf
	accepted := Job{Decision: Accepted, Settled: hours(8), Proposed: hours(8)}
	renewed := Job{Decision: Accepted, Settled: hours(9), Proposed: hours(9)}
	keptTyped := Job{Decision: Ignored, Settled: hours(5), Proposed: hours(8)}
	modified := Job{Decision: Modified, Settled: hours(5), Proposed: hours(8)}
	for name, test := range map[string]struct {
		job      Job
		decision Decision
		proposed history.Hours
		want     Job
		refused  bool
	}{
		"accept":        {Job{}, Accepted, hours(8), accepted, false},
		"accept again":  {accepted, Accepted, hours(8), accepted, false},
		"accept anew":   {accepted, Accepted, hours(9), renewed, false},
		"ignore taken":  {accepted, Ignored, hours(8), Job{Decision: Ignored, Proposed: hours(8)}, false},
		"ignore typed":  {modified, Ignored, hours(8), keptTyped, false},
		"take back":     {accepted, Undecided, hours(8), Job{}, false},
		"no proposal":   {modified, Accepted, history.Hours{}, modified, true},
		"only by hours": {accepted, Modified, hours(8), accepted, true},
	} {
		job := test.job
		changed, err := job.Decide(test.decision, test.proposed)
		if (err != nil) != test.refused || changed == cmp.Equal(test.job, test.want) || !cmp.Equal(job, test.want) {
			t.Errorf("%s: %t, %v, %s", name, changed, err, cmp.Diff(test.want, job))
		}
	}
}

func TestTypedHoursAcceptOrModifyTheProposal(t *testing.T) {
	hours := history.HoursOf
	for _, test := range []struct {
		before          Decision
		typed, proposed history.Hours
		want            Decision
	}{
		{Undecided, hours(8), hours(8), Accepted},
		{Accepted, hours(5), hours(8), Modified},
		{Modified, history.Hours{}, hours(8), Undecided},
		{Modified, hours(5), history.Hours{}, Undecided},
		{Ignored, hours(8), hours(8), Ignored},
	} {
		job := Job{Decision: test.before, Settled: test.typed}
		job.InferDecision(test.proposed)
		if job.Decision != test.want {
			t.Errorf("%+v: got %q", test, job.Decision)
		}
	}
}

func TestAnAcceptedProposalMovesByMoreThanTwoPercent(t *testing.T) {
	job := Job{Decision: Accepted, Proposed: history.HoursOf(100)}
	for now, want := range map[history.Hours]bool{
		history.HoursOf(101.5): false, history.HoursOf(97): true, {}: false,
	} {
		if got := job.ProposalMoved(now); got != want {
			t.Errorf("%+v: %t", now, got)
		}
	}
}
