package curation

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/fault"
)

func TestMergesNeverFormChainsOrCircles(t *testing.T) {
	for name, test := range map[string]struct{ added, want []Merge }{
		"onto a merged name": {[]Merge{{"A", "B"}, {"C", "a"}}, []Merge{{"A", "B"}, {"C", "B"}}},
		"of a kept name":     {[]Merge{{"A", "B"}, {"b", "C"}}, []Merge{{"A", "C"}, {"b", "C"}}},
		"turned over":        {[]Merge{{"A", "B"}, {"C", "B"}, {"B", "A"}}, []Merge{{"B", "A"}, {"C", "A"}}},
	} {
		var merges Merges
		for _, merge := range test.added {
			if err := merges.Add(merge); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(test.want, merges.Sorted()); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
	if err := new(Merges).Add(Merge{"acme ", "ACME"}); fault.KindOf(err) != fault.Invalid {
		t.Errorf("merging a name into itself: %v", err)
	}
}

func TestSynonymGroupsJoin(t *testing.T) {
	var rules Rules
	for _, line := range []string{"CI, branding", "flyer; leaflet,", "identity = corporate design", "ci,  Identity , look"} {
		if err := rules.AddSynonyms(line); err != nil {
			t.Fatal(err)
		}
	}
	want := [][]string{{"flyer", "leaflet"}, {"CI", "branding", "identity", "corporate design", "look"}}
	if diff := cmp.Diff(want, rules.Synonyms); diff != "" {
		t.Error(diff)
	}
	if err := rules.AddSynonyms("flyer, Flyer"); fault.KindOf(err) != fault.Invalid {
		t.Errorf("one word twice: %v", err)
	}
}
