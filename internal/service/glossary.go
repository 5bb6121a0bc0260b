package service

import (
	"cmp"
	"slices"

	"precedent/data/catalogue"
	"precedent/internal/curation"
	"precedent/internal/history"
)

// StarterWording is a name or wording of an entry in the starter catalogue.
type StarterWording struct {
	Starter *catalogue.Service
	Text    string
}

// WordingsOf returns a starter entry's names and then its other wordings, each once.
func WordingsOf(starter *catalogue.Service) (wordings []string) {
	name := starter.Name
	for _, wording := range append([]string{name.EN, name.DE, name.FR}, starter.Wordings.All()...) {
		if !slices.Contains(wordings, wording) {
			wordings = append(wordings, wording)
		}
	}
	return wordings
}

// KeyOf returns the key of the service that a starter entry is.
func KeyOf(starter *catalogue.Service) curation.ServiceKey { return curation.ServiceKey(starter.Key) }

// glossary is what is said of titles apart from history: by the firm, and by the starter catalogue.
type glossary struct {
	analyzer Analyzer
	edits    curation.Services
	// The services of the firm's wordings, by their folded text and by their spelling key.
	byText, bySpelling map[string]curation.ServiceKey
	removed            map[string]bool // folded
}

func newGlossary(titles *Titles) *glossary {
	g := &glossary{
		analyzer: titles.analyzer, edits: titles.analyzer.Edits(), removed: map[string]bool{},
		byText: map[string]curation.ServiceKey{}, bySpelling: map[string]curation.ServiceKey{},
	}
	for _, key := range g.edits.Keys() {
		edit := g.edits[key]
		for _, wording := range edit.Wordings {
			wording = WithoutQuantity(wording)
			g.byText[history.Fold(wording)] = key
			spelling := titles.spellingKey(wording)
			if other, taken := g.bySpelling[spelling]; spelling != "" && (!taken || g.edits[other].SplitFrom != "") {
				g.bySpelling[spelling] = key
			}
		}
		for _, wording := range edit.Removed {
			g.removed[history.Fold(wording)] = true
		}
	}
	return g
}

// assigned returns the service that the firm has put a title in, or "".
func (g *glossary) assigned(w *Wording) curation.ServiceKey {
	if len(g.byText) == 0 {
		return ""
	}
	plain, _ := withoutRemark(w.Text)
	return cmp.Or(g.byText[history.Fold(w.Text)], g.bySpelling[w.key], g.byText[history.Fold(plain)],
		g.bySpelling[w.plainKey])
}

// starter returns the starter entry that a title is a wording of in this firm, or nil.
func (g *glossary) starter(title string) *catalogue.Service {
	found := g.analyzer.Starter(title)
	if plain, remarked := withoutRemark(title); found.Starter == nil && remarked {
		found = g.analyzer.Starter(plain)
	}
	if found.Starter == nil || g.edits[KeyOf(found.Starter)].Hidden || g.removed[history.Fold(found.Text)] {
		return nil
	}
	return found.Starter
}

// leads reports whether a title is the one that stands for a service of the firm's, and was not split off another.
func (g *glossary) leads(title string, key curation.ServiceKey) bool {
	edit := g.edits[key]
	return edit.SplitFrom == "" && history.Fold(edit.Wordings[0]) == history.Fold(title)
}
