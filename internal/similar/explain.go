package similar

import (
	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/service"
)

// Top returns the most similar projects with their reasons, best first.
func (r *Ranking) Top(limit int) []Match { return r.Explain(r.Best(limit)) }

// Compare returns the matches of the given projects, ignored or not, in the same order.
// It skips those that the index does not have.
func (r *Ranking) Compare(ids ...history.ProjectID) []Match {
	var projects []corpus.Scored
	for _, id := range ids {
		if project, found := r.index.corpus.Number(id); found {
			projects = append(projects, corpus.Scored{Number: project})
		}
	}
	return r.Explain(projects)
}

// Explain gives the reasons for the scores of projects.
func (r *Ranking) Explain(projects []corpus.Scored) []Match {
	words, services := newWordFinder(r), r.services()
	matches := make([]Match, len(projects))
	for i, scored := range projects {
		p, match := scored.Number, &matches[i]
		*match = Match{
			Project: r.index.corpus.Projects[p], Counted: r.counted, Close: r.Close(p), Coverage: r.coverage(p),
		}
		var told *field
		if match.SameJobs = r.countAmong(services, p); match.SameJobs > 0 {
			told = &r.index.jobs // whole jobs say more than their words
		}
		match.Words = words.sharedWith(p, told)
		for f, counted := range r.counted {
			if counted {
				var alone [FeatureCount]float32
				alone[f] = 1
				match.Scores[f] = min(float64(r.weighted(p, r.place(p), &alone)), 1)
				match.Shares[f] = match.Scores[f] * float64(r.normalised[f])
				match.Score += match.Shares[f]
			}
		}
		match.Score = min(match.Score, 1)
	}
	return matches
}

// services returns the known services of the query's jobs.
func (r *Ranking) services() map[service.ID]bool {
	services := make(map[service.ID]bool, len(r.query.Jobs))
	for _, job := range r.query.Jobs {
		if id := r.index.corpus.Services().Read(job).Service; id.Known() {
			services[id] = true
		}
	}
	return services
}

func (r *Ranking) countAmong(services map[service.ID]bool, project int32) (count int) {
	for _, id := range r.index.corpus.Services().OfProject(project) {
		if services[id] {
			count++
		}
	}
	return count
}

// What it takes to be close: a share of the offer's title or job words.
const (
	closeCoverage             = 0.4
	closeCoverageSameCustomer = 0.2
)

// Close reports whether a project is similar on an absolute scale. Min-max scaling cannot tell,
// because it makes the best match look perfect however weak it is.
func (r *Ranking) Close(project int32) bool {
	sameCustomer := r.counted[Customer] && r.index.facts[project].customer == r.customer
	if !r.counted[TitleTerms] && !r.counted[JobTerms] {
		return sameCustomer
	}
	coverage := r.coverage(project)
	return coverage >= closeCoverage || sameCustomer && coverage >= closeCoverageSameCustomer
}

func (r *Ranking) coverage(project int32) float64 {
	return max(r.index.titles.coverage(&r.title, project), r.index.jobs.coverage(&r.jobs, project))
}

// Related reports whether a project shares the offer's customer or any of its words.
func (r *Ranking) Related(project int32) bool {
	sameCustomer := r.counted[Customer] && r.index.facts[project].customer == r.customer
	place := r.place(project)
	return sameCustomer || r.title.bm25[place] > 0 || r.jobs.bm25[place] > 0
}
