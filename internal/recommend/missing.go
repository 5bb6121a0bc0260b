package recommend

import (
	"math"

	"precedent/internal/catalog"
)

// missing lets the most similar projects vote for the jobs that they had and the draft lacks.
func (m *Model) missing(q *question, ranked []catalog.Scored) []Missing {
	c, present := m.catalog, map[int32]bool{catalog.Blank: true}
	for i := range q.jobs {
		present[q.jobs[i].title.Number] = true
	}
	for _, title := range q.draft.NotMissing {
		present[m.titles.Number(title)] = true
	}
	voters := ranked[:min(len(ranked), 12)]
	votes := map[int32]*Missing{}
	for _, voter := range voters {
		for job, end := c.Jobs(voter.Number); job < end; job++ {
			if title := m.titles.Of[job]; !present[title] {
				if votes[title] == nil {
					votes[title] = &Missing{Title: c.Job(job).Title, Type: c.Job(job).Type, Voters: len(voters)}
				}
				votes[title].Having = append(votes[title].Having, c.Projects[voter.Number])
			}
		}
	}
	best := catalog.NewBest(Shown)
	for title, vote := range votes {
		vote.Probability = math.Min(float64(len(vote.Having))/float64(len(voters)+1), 1)
		best.Offer(title, float32(vote.Probability))
	}
	var missing []Missing
	for _, title := range best.Ordered() {
		missing = append(missing, *votes[title.Number])
	}
	return missing
}
