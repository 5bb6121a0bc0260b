package curation

import (
	"testing"

	"precedent/internal/fault"
)

func TestEachMergeCanBeUndoneAlone(t *testing.T) {
	for name, test := range map[string]struct {
		added  []Merge
		undone string
		want   string // what A, B and C count as
	}{
		"a chain":                {[]Merge{{"A", "B"}, {"b", "C"}}, "", "CCC"},
		"its second link undone": {[]Merge{{"A", "B"}, {"b", "C"}}, "B", "BBC"},
		"its first link undone":  {[]Merge{{"A", "B"}, {"b", "C"}}, "A", "ACC"},
		"onto a merged name":     {[]Merge{{"A", "B"}, {"C", "A"}}, "A", "ABA"},
		"turned over":            {[]Merge{{"A", "B"}, {"C", "B"}, {"B", "A"}}, "", "AAA"},
		"closing a circle":       {[]Merge{{"A", "B"}, {"B", "C"}, {"C", "A"}}, "", "AAA"},
	} {
		var merges Merges
		for _, merge := range test.added {
			if err := merges.Add(merge); err != nil {
				t.Fatal(err)
			}
		}
		merges.Remove(test.undone)
		if got := merges.Name("A") + merges.Name("B") + merges.Name("C"); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
	if err := new(Merges).Add(Merge{"acme ", "ACME"}); fault.KindOf(err) != fault.Invalid {
		t.Errorf("merging a name into itself: %v", err)
	}
}
