package offers

import (
	"strings"
	"testing"
)

func TestPastedRowsBecomeTheJobsThatWereMeant(t *testing.T) {
	for name, test := range map[string]struct{ pasted, want string }{
		"titles only":           {"Concept\r\n\r\nLogo\r\n", "Concept||; Logo||"},
		"a list from a mail":    {"- Concept\n• Logo\n3. Print", "Concept||; Logo||; Print||"},
		"headings and a sum":    {"Job\tType\tHours\nConcept\tDesign\t4\nLogo\t\t.5\nTotal\t\t4.5", "Concept|Design|4; Logo||.5"},
		"numbered":              {"Pos\tLeistung\tStd.\n1\tKonzept\t4\n1.1\tLogo\t2d", "Konzept||4; Logo||2d"},
		"hours before the type": {"Concept\t4\tDesign", "Concept|Design|4"},
		"some without a type":   {"Concept\tDesign\t4\nLogo\t5", "Concept|Design|4; Logo||5"},
		"empty columns":         {"\tConcept\t\t4\t\t", "Concept||4"},
		"a type with a digit":   {"Rendering\t3D", "Rendering|3D|"},
		"a title with a digit":  {"404 page\t2", "404 page||2"},
		"a line break":          {"\"Two\nlines\"\t4\nLogo\t5", "Two lines||4; Logo||5"},
		"quotation marks":       {"\"About us\" page\t4\n27\" poster\t5", "\"About us\" page||4; 27\" poster||5"},
		"bad hours stay":        {"Concept\tsoon\nLogo\t5", "Concept||soon; Logo||5"},
	} {
		lines, err := PastedLines(test.pasted)
		var got []string
		for _, line := range lines {
			got = append(got, line.Title+"|"+line.Type+"|"+line.Hours)
		}
		if err != nil || strings.Join(got, "; ") != test.want {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestAnAmountIsNeverPastedAsHours(t *testing.T) {
	if lines, err := PastedLines("Concept\t4\t600\nLogo\t5\t750"); err == nil {
		t.Errorf("got %v", lines)
	}
}
