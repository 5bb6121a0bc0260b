package recommend

import (
	"fmt"
	"slices"

	"precedent/internal/similar"
)

// A model keeps the contenders of so many drafts, at 12 bytes each, unless a draft has too many.
const (
	keptContenders = 200
	mostContenders = 20_000
)

// narrowFrom is the number of projects from which finding the contenders pays.
const narrowFrom = 5000

// contendersFor returns a draft's ranking, narrowed to the projects that could be similar ones or voters at any size.
// Most edits change only hours, and then need not look at all projects again.
func (m *Model) contendersFor(q *question) *similar.Ranking {
	if len(m.corpus.Projects) < narrowFrom {
		return q.ranking()
	}
	query := q.query()
	key := fmt.Sprintf("%s%q%d%t", q.key, query.Jobs, len(q.jobs), query.Size > 0)
	narrowed := m.contenders.Memo(key, func(string) *similar.Ranking {
		worst, margin := q.ranking().AtWorstSize()
		projects := slices.Concat(
			worst.Contenders(reviewerProjects, margin), m.forgotten.Contenders(q.offer(worst), margin))
		if len(projects) > mostContenders {
			return nil
		}
		return q.ranking().Narrowed(projects)
	})
	if narrowed == nil {
		return q.ranking()
	}
	return narrowed.WithSize(query.Size)
}
