package store

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/curation"
)

func TestJobSpellingsAndSynonymsBecomeServices(t *testing.T) {
	s := openedFromFormat10(t, `UPDATE care SET rules = '{"trust_all": true, "distinct": [["a", "b"]],
		"jobs": {"entwurf": {"spelling": "Entwurf", "name": "Gestaltung"},
			"gestaltung": {"spelling": "Gestaltung", "name": "Design"}, "qa": {"spelling": "QA", "name": "Test"}},
		"synonyms": [["CI", "branding"], ["look", "design"], ["identity", "corporate design"], ["ci", "Identity"]]}'`)
	stored, err := s.Rules(t.Context())
	noError(t, err)
	want := curation.Rules{
		TrustAll: true, Distinct: []curation.Pair{{"a", "b"}}, Customers: curation.Merges{},
		Services: curation.Services{
			"own:design": {Wordings: []string{"Design", "Gestaltung", "Entwurf", "look"}},
			"own:test":   {Wordings: []string{"Test", "QA"}},
			"own:ci":     {Wordings: []string{"CI", "branding", "identity", "corporate design"}},
		},
	}
	if diff := cmp.Diff(want, stored.Rules); diff != "" {
		t.Error(diff)
	}
}
