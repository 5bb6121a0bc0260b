package briefing

import (
	"precedent/data/catalogue"
	"precedent/internal/history"
	"precedent/internal/service"
)

func (r *Reader) learnProjects() {
	numbers := map[service.ID]int{}
	for i, s := range r.services {
		numbers[s.ID] = i
	}
	r.ofProject = make([][]int, len(r.projects))
	for p := range r.projects {
		for _, id := range r.catalogue.OfProject(int32(p)) {
			if number, listed := numbers[id]; listed {
				r.ofProject[p] = append(r.ofProject[p], number)
			}
		}
	}
}

// learnKinds fills the lexicon of the starter catalogue's kinds of project.
func (r *Reader) learnKinds() {
	r.kinds = newLexicon()
	for i, kind := range catalogue.Kinds() {
		for _, cue := range append(kind.Cues.All(), kind.Name.EN, kind.Name.DE, kind.Name.FR) {
			r.kinds.add(r.vocabulary.phraseOf(cue), true, topic{i, 1})
		}
	}
}

// learnTitles notes which projects have each term in their title, and which kinds their titles name.
func (r *Reader) learnTitles() {
	r.ofKind = make([][]int32, len(catalogue.Kinds()))
	r.byTitleTerm = map[string][]int32{}
	termsOf := history.Memo(r.vocabulary.termsOf)
	kindsOf := history.Memo(func(title string) []match { return r.kinds.find(termsOf(title), 1) })
	for p, project := range r.projects {
		for _, term := range termsOf(project.Title) {
			if term[0] > '9' {
				r.byTitleTerm[term] = append(r.byTitleTerm[term], int32(p))
			}
		}
		for _, m := range kindsOf(project.Title) {
			for _, kind := range m.topics {
				if had := r.ofKind[kind.number]; len(had) == 0 || had[len(had)-1] != int32(p) {
					r.ofKind[kind.number] = append(had, int32(p))
				}
			}
		}
	}
}
