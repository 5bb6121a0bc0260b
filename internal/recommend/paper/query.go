package paper

import (
	"slices"
	"sort"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/service"
)

const (
	fewestJobs = 3   // fewer mapped jobs give no proposal
	mostJobs   = 100 // only the most alike are kept
)

// Offer is what the method needs to know of an offer.
type Offer struct {
	Customer, Contact, Lead string
	Date                    history.Date
	Size                    float64
	Similar                 []*history.Project // the best Neighbours, in order, without ignored ones
	IgnoredJobs             []history.JobID
}

// Query proposes hours for the jobs of one offer.
type Query struct {
	model      *Model
	offer      Offer // with its names folded
	candidates []*pastJob
	ofType     map[string][]*pastJob
}

// Query collects the jobs of the offer's similar projects.
func (m *Model) Query(offer Offer) *Query {
	offer.Customer = history.Fold(offer.Customer)
	offer.Contact = history.Fold(offer.Contact)
	offer.Lead = history.Fold(offer.Lead)
	query := &Query{model: m, offer: offer, ofType: map[string][]*pastJob{}}
	for _, source := range offer.Similar {
		project, known := m.projects[source.ID]
		if !known {
			continue
		}
		for i := range project.jobs {
			if job := &project.jobs[i]; !slices.Contains(offer.IgnoredJobs, job.source.ID) {
				query.candidates = append(query.candidates, job)
				query.ofType[job.jobType] = append(query.ofType[job.jobType], job)
			}
		}
	}
	return query
}

// mappedJob is a past job that stands for the new one, with the cosine of their titles.
type mappedJob struct {
	*pastJob
	cosine float64
}

// mapJobs returns the candidates that share both type and terms with the new job. If those are
// too few, it settles for the type, and then for the terms.
func (q *Query) mapJobs(title, jobType string, needEstimate bool) []mappedJob {
	words := q.model.titles.Read(title)
	var byType []mappedJob
	if jobType = history.Fold(jobType); jobType != "" {
		byType = q.mostAlike(&words, q.ofType[jobType], needEstimate)
	}
	if len(byType) >= fewestJobs {
		if both := sharingTerms(byType); len(both) >= fewestJobs {
			return both
		}
		return byType
	}
	if byTerms := sharingTerms(q.mostAlike(&words, q.candidates, needEstimate)); len(byTerms) >= fewestJobs {
		return byTerms
	}
	return nil
}

// mostAlike returns up to mostJobs of some candidates, the most alike first. Among equals, those of the more
// similar project come first.
func (q *Query) mostAlike(title *service.Title, candidates []*pastJob, needEstimate bool) []mappedJob {
	best := corpus.NewTopK(mostJobs)
	for place, candidate := range candidates {
		if candidate.estimated || !needEstimate {
			best.Add(int32(-place), q.model.titles.CosineTo(title, candidate.title)) // ties go to the higher number
		}
	}
	sorted := best.Sorted()
	jobs := make([]mappedJob, len(sorted))
	for i, scored := range sorted {
		jobs[i] = mappedJob{candidates[-scored.Number], float64(scored.Score)}
	}
	return jobs
}

// sharingTerms cuts jobs that are in order of likeness off before the first that shares no term.
func sharingTerms(jobs []mappedJob) []mappedJob {
	return jobs[:sort.Search(len(jobs), func(i int) bool { return jobs[i].cosine == 0 })]
}
