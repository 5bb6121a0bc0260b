package search

import (
	"fmt"
	"slices"
	"testing"

	"precedent/internal/curation"
	"precedent/internal/history"
)

func analyzerOf(synonyms []string, titles ...string) *Analyzer {
	project := history.Project{}
	for _, title := range titles {
		project.Jobs = append(project.Jobs, history.Job{Title: title})
	}
	return NewAnalyzer([]history.Project{project}, curation.Services{"own:": {Wordings: synonyms}})
}

func TestTermsJoinWhatMeansTheSame(t *testing.T) {
	a := analyzerOf([]string{"corporate identity", "CI", "branding"}, "Logo Design", "Einladung", "Karte",
		"Web shop")
	for _, pair := range [][2]string{
		{"Testing the templates", "test template"},
		{"Broschüren für Anzeigen", "Broschuere Anzeige"},
		{"Broschu\u0308re", "BROSCHÜRE"},
		{"Bilder gestalten", "Bild Gestaltung"},
		{"Traductions des journaux", "traduction journal"},
		{"l’affiche imprimée", "affiches imprimer"},
		{"Logodesign", "Logo-Design"},
		{"Einladungskarten", "Einladung Karte"},
		{"Webshopdesign", "web shop design"},
		{"New CI manual", "new Corporate Identity manual"},
		{"branding", "CI"},
		{"Posters", "poster"},
	} {
		if one, other := a.Terms(pair[0]), a.Terms(pair[1]); len(one) == 0 || !slices.Equal(one, other) {
			t.Errorf("%q gives %q, but %q gives %q", pair[0], one, pair[1], other)
		}
	}
}

func TestTermsKeepApartWhatDiffers(t *testing.T) {
	a := analyzerOf([]string{"corporate identity", "CI"}, "template", "templates", "temp", "late")
	for _, pair := range [][2]string{
		{"C# port", "C++ port"}, {"C port", "C# port"}, {"IT support", "support"}, {"AI chat", "chat"},
		{"poster", "post"}, {"template", "temp late"}, {"corporate film", "CI film"},
	} {
		if terms := a.Terms(pair[0]); slices.Equal(terms, a.Terms(pair[1])) {
			t.Errorf("%q and %q both give %q", pair[0], pair[1], terms)
		}
	}
	if terms := a.Terms("it is für les - #"); len(terms) > 0 {
		t.Errorf("stop words give %q", terms)
	}
}

func TestUnknownWordsDoNotPileUp(t *testing.T) {
	a := analyzerOf(nil)
	for i := range rememberedWords + 1 {
		a.Terms(fmt.Sprint("word", i))
	}
	if first, second := a.recent.Peek("word0"), a.recent.Peek("word1"); first != nil || second == nil {
		t.Errorf("the first word is remembered as %q, and the second as %q", first, second)
	}
}

func TestAFrenchPluralInXHasTheStemOfItsSingular(t *testing.T) {
	for _, word := range []string{"bordereau", "niveau", "tableau"} {
		if one, many := stem(word), stem(word+"x"); one != many {
			t.Errorf("%s has the stem %s, and its plural %s", word, one, many)
		}
	}
}
