package sheet

import (
	"slices"
	"strings"

	"precedent/internal/history"
)

var (
	// subtotalWords begin no job's title, as totalWords may.
	subtotalWords = []string{
		"subtotal", "sub-total", "sub total", "summe", "zwischensumme", "zwischentotal", "teilergebnis",
		"sous-total", "sous total",
	}
	totalWords = slices.Concat(subtotalWords, []string{
		"total", "totals", "grand total", "overall total", "total hours", "total time", "sum", "summen", "gesamt",
		"gesamtsumme", "gesamttotal", "gesamtzeit", "gesamtergebnis", "insgesamt", "totaux", "somme",
		"total général", "temps total", "project total", "projektsumme", "total projet", "all projects",
		"alle projekte", "tous les projets", "übertrag", "carried forward", "brought forward", "σ", "∑",
	})
	// besideWords are totalWords and those that mean a total only beside a name.
	besideWords  = slices.Concat(totalWords, []string{"ergebnis", "result"})
	sectionWords = []string{
		"phase", "stage", "milestone", "module", "block", "part", "section", "package", "wp", "sprint", "week",
		"all", "everything", "overall", "etappe", "meilenstein", "modul", "teil", "abschnitt", "paket",
		"arbeitspaket", "ap", "woche", "kw", "alle", "alles", "étape", "lot", "partie", "semaine", "tout",
	}
)

// SignOf returns what a row's label says of it, and what stands beside a word for a total: "flyer" of "Flyer total".
// A word alone settles little, since "Total redesign" is a job and Total a customer.
func SignOf(label string) (sign Sign, beside string) {
	const marks, acronym = " .:*=()-–", 4
	text := strings.Trim(history.Fold(label), marks)
	if slices.Contains(totalWords, text) {
		return Stated, ""
	}
	for _, word := range besideWords {
		rest, found := strings.CutPrefix(text, word)
		if found = found && rest != "" && strings.ContainsAny(rest[:1], marks); !found {
			rest, found = strings.CutSuffix(text, word)
			found = found && strings.HasSuffix(rest, " ")
		}
		if !found {
			continue
		}
		switch rest = strings.Trim(rest, marks); {
		case UnitIn(rest) == Hours || UnitIn(rest) == Days: // "Total (h)"
			return Stated, ""
		case slices.Contains(subtotalWords, word), namesSection(rest): // "Phase 1 total"
			return Likely, rest
		}
		return Possible, rest
	}
	switch {
	case label == "":
		return Unnamed, ""
	case namesSection(text), strings.HasSuffix(label, ":"),
		len(label) > acronym && label == strings.ToUpper(label) && IsLabel(label):
		return Section, ""
	}
	return Plain, ""
}

func namesSection(folded string) bool {
	first, _, _ := strings.Cut(folded, " ")
	return slices.Contains(sectionWords, strings.TrimRight(first, "0123456789:")) || strings.HasSuffix(folded, "phase")
}

// UnitIn returns the unit that is all of a cell: "PT", "(h)", "Std.".
func UnitIn(cell string) Unit {
	return UnitNamed(strings.Trim(strings.TrimPrefix(cell, "in "), "()[]. "))
}
