package document

import "testing"

func TestSalutationGuessesNoGender(t *testing.T) {
	anyone := [3]string{"Dear Sir or Madam,", "Sehr geehrte Damen und Herren,", "Madame, Monsieur,"}
	for contact, want := range map[string][3]string{
		"Ines Halva":                   {"Dear Ines Halva,", "Guten Tag Ines Halva,", "Bonjour Ines Halva,"},
		"Ines Halva, Head of Sales":    {"Dear Ines Halva,", "Guten Tag Ines Halva,", "Bonjour Ines Halva,"},
		"Dr. Kim Roth <k@a.example>":   {"Dear Dr. Kim Roth,", "Guten Tag Dr. Kim Roth,", "Bonjour Dr. Kim Roth,"},
		"M. Keller":                    {"Dear M. Keller,", "Guten Tag M. Keller,", "Bonjour M. Keller,"},
		"Frau Ines Halva":              {"Dear Ms Halva,", "Sehr geehrte Frau Halva,", "Madame,"},
		"Mrs. Halva-Roth":              {"Dear Mrs Halva-Roth,", "Sehr geehrte Frau Halva-Roth,", "Madame,"},
		"Herrn Dr. Urs von Arx":        {"Dear Dr. von Arx,", "Sehr geehrter Herr Dr. von Arx,", "Monsieur,"},
		"Monsieur Luc Garcia Lopez":    {"Dear Mr Luc Garcia Lopez,", "Sehr geehrter Herr Luc Garcia Lopez,", "Monsieur,"},
		"":                             anyone,
		"Frau":                         anyone,
		"Halva, Ines":                  anyone,
		"Herr und Frau Meier":          anyone,
		"purchasing@ottermoss.example": anyone,
	} {
		for i, language := range Languages {
			if got := Salutation(language, contact, ""); got != want[i] {
				t.Errorf("%q in %s: got %q, want %q", contact, language.Name(), got, want[i])
			}
		}
	}
}

func TestSalutationSuitsTheIntroduction(t *testing.T) {
	for introduction, want := range map[string]string{
		"Vielen Dank.":          "Sehr geehrte Frau Roth",
		"vielen Dank.":          "Sehr geehrte Frau Roth,",
		"Hiermit bieten wir an": "Sehr geehrte Frau Roth",
		"Liebe Ines\n\nDanke.":  "",
	} {
		if got := Salutation(German, "Frau Roth", introduction); got != want {
			t.Errorf("before %q: got %q, want %q", introduction, got, want)
		}
	}
}
