package recommend

import (
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/similar"
)

const (
	reviewerProjects = 30 // the most similar projects whose leads are counted
	mostReviewers    = 3
)

// reviewers returns the most frequent leads of similar projects. Ties go to the more similar project.
func (m *Model) reviewers(q *question, ranking *similar.Ranking, ranked []corpus.Scored) []Reviewer {
	leads := m.corpus.Lead
	barred := []int32{history.Blank, q.labels.Lead}
	for _, name := range q.draft.NotReviewers {
		barred = append(barred, leads.Number(name))
	}
	var reviewers []Reviewer
	for _, project := range ranked {
		lead := leads.Of[project.Number]
		if slices.Contains(barred, lead) || !ranking.Related(project.Number) {
			continue
		}
		i := slices.IndexFunc(reviewers, func(r Reviewer) bool { return r.Lead == leads.Spelling(lead) })
		if i < 0 {
			i = len(reviewers)
			reviewers = append(reviewers, Reviewer{Lead: leads.Spelling(lead)})
		}
		reviewers[i].Projects = append(reviewers[i].Projects, m.corpus.Projects[project.Number])
	}
	slices.SortStableFunc(reviewers, func(a, b Reviewer) int { return len(b.Projects) - len(a.Projects) })
	return reviewers[:min(len(reviewers), mostReviewers)]
}
