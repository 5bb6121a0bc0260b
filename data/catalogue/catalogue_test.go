package catalogue

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

var keyPattern = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// keysOf returns the keys of entries, and fails the test if one is malformed or repeated.
func keysOf[T any](t *testing.T, entries []T, keyOf func(T) string) map[string]bool {
	t.Helper()
	if len(entries) == 0 {
		t.Fatalf("%T is empty", entries)
	}
	keys := map[string]bool{}
	for _, entry := range entries {
		key := keyOf(entry)
		if keys[key] || !keyPattern.MatchString(key) {
			t.Errorf("the key %q of a %T is repeated or malformed", key, entry)
		}
		keys[key] = true
	}
	return keys
}

func texts(l Localized) []string { return []string{l.EN, l.DE, l.FR} }

// folded drops case, spaces and punctuation, which do not make two titles differ.
func folded(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

func TestKeysAreUniqueAndReferencesResolve(t *testing.T) {
	typeKeys := keysOf(t, Types(), func(e Type) string { return e.Key })
	unitKeys := keysOf(t, Units(), func(e Unit) string { return e.Key })
	serviceKeys := keysOf(t, Services(), func(e Service) string { return e.Key })
	keysOf(t, Kinds(), func(e Kind) string { return e.Key })

	for _, service := range Services() {
		if !typeKeys[service.Type] {
			t.Errorf("%s has the unknown type %q", service.Key, service.Type)
		}
		if service.Unit != "" && !unitKeys[service.Unit] {
			t.Errorf("%s has the unknown unit %q", service.Key, service.Unit)
		}
	}
	for _, kind := range Kinds() {
		if len(kind.Usual) == 0 {
			t.Errorf("%s has no usual services", kind.Key)
		}
		for i, key := range kind.Usual {
			if !serviceKeys[key] || slices.Contains(kind.Usual[:i], key) {
				t.Errorf("%s lists the unknown or repeated service %q", kind.Key, key)
			}
		}
	}
}

func TestEverythingIsInThreeLanguages(t *testing.T) {
	filled := func(key, field string, values []string) {
		if slices.ContainsFunc(values, func(value string) bool { return folded(value) == "" }) {
			t.Errorf("%s: %s has a blank in %q", key, field, values)
		}
	}
	listed := func(key, field string, phrases Phrases, least int) {
		if min(len(phrases.EN), len(phrases.DE), len(phrases.FR)) < least {
			t.Errorf("%s: a language has fewer than %d %s", key, least, field)
		}
		filled(key, field, phrases.All())
	}
	for _, service := range Services() {
		filled(service.Key, "name", texts(service.Name))
		filled(service.Key, "text", texts(service.Text))
		listed(service.Key, "wordings", service.Wordings, 3)
		listed(service.Key, "cues", service.Cues, 5)
	}
	for _, kind := range Kinds() {
		filled(kind.Key, "name", texts(kind.Name))
		listed(kind.Key, "cues", kind.Cues, 3)
	}
	for _, unit := range Units() {
		filled(unit.Key, "one", texts(unit.One))
		filled(unit.Key, "many", texts(unit.Many))
		listed(unit.Key, "words", unit.Words, 1)
	}
	for _, work := range Types() {
		filled(work.Key, "name", texts(work.Name))
	}
}

func TestATitleMeansOneService(t *testing.T) {
	owners := map[string]string{}
	for _, service := range Services() {
		for _, title := range slices.Concat(texts(service.Name), service.Wordings.All()) {
			if owner, taken := owners[folded(title)]; taken && owner != service.Key {
				t.Errorf("%q stands under %s and %s", title, owner, service.Key)
			}
			owners[folded(title)] = service.Key
		}
	}
}

func TestANounCountsOneUnit(t *testing.T) {
	owners := map[string]string{}
	for _, unit := range Units() {
		for _, noun := range slices.Concat(texts(unit.One), texts(unit.Many), unit.Words.All()) {
			if owner, taken := owners[folded(noun)]; taken && owner != unit.Key {
				t.Errorf("%q counts %s and %s", noun, owner, unit.Key)
			}
			owners[folded(noun)] = unit.Key
		}
	}
}

func TestCuesHaveAtMostThreeWords(t *testing.T) {
	var cues []string
	for _, service := range Services() {
		cues = append(cues, service.Cues.All()...)
	}
	for _, kind := range Kinds() {
		cues = append(cues, kind.Cues.All()...)
	}
	for _, cue := range cues {
		if len(strings.Fields(cue)) > 3 {
			t.Errorf("the cue %q is too long", cue)
		}
	}
}

func TestInFallsBackToEnglish(t *testing.T) {
	page := Localized{EN: "language", DE: "Sprache", FR: "langue"}
	for language, want := range map[string]string{"en": "language", "de": "Sprache", "fr": "langue", "it": "language"} {
		if got := page.In(language); got != want {
			t.Errorf("In(%q) = %q, want %q", language, got, want)
		}
	}
}
