package history

import "testing"

func TestAPastJobFollowsTheMergesOfItsProjectAndOfItself(t *testing.T) {
	aliases := Aliases{Projects: map[ProjectID]ProjectID{1: 2}, Jobs: map[JobID]JobID{10: 20}}
	for past, want := range map[PastJob]PastJob{{1, 10}: {2, 20}, {1, 11}: {2, 11}, {1, 0}: {2, 0}, {3, 30}: {3, 30}} {
		if got := aliases.PastJob(past); got != want {
			t.Errorf("%v counts as %v, want %v", past, got, want)
		}
	}
}
