package paper

import (
	"cmp"
	"slices"

	"precedent/internal/history"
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
}

// Query collects the jobs of the offer's similar projects.
func (m *Model) Query(offer Offer) *Query {
	offer.Customer = history.Fold(offer.Customer)
	offer.Contact = history.Fold(offer.Contact)
	offer.Lead = history.Fold(offer.Lead)
	query := &Query{model: m, offer: offer}
	for _, source := range offer.Similar {
		project, known := m.projects[source.ID]
		if !known {
			continue
		}
		for i := range project.jobs {
			if job := &project.jobs[i]; !slices.Contains(offer.IgnoredJobs, job.source.ID) {
				query.candidates = append(query.candidates, job)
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
// too few, it settles for the type, and then for the terms. The most alike come first; among
// equals, those of the more similar project.
func (q *Query) mapJobs(title, jobType string, needEstimate bool) []mappedJob {
	words, jobType := q.model.titles.Read(title), history.Fold(jobType)
	var both, byType, byTerms []mappedJob
	for _, candidate := range q.candidates {
		if needEstimate && !candidate.source.Estimated.Positive() {
			continue
		}
		job := mappedJob{candidate, float64(q.model.titles.CosineTo(&words, candidate.title))}
		sameType := jobType != "" && candidate.jobType == jobType
		if sameType {
			byType = append(byType, job)
		}
		if job.cosine > 0 {
			byTerms = append(byTerms, job)
		}
		if sameType && job.cosine > 0 {
			both = append(both, job)
		}
	}
	for _, jobs := range [][]mappedJob{both, byType, byTerms} {
		if len(jobs) >= fewestJobs {
			slices.SortStableFunc(jobs, func(a, b mappedJob) int { return cmp.Compare(b.cosine, a.cosine) })
			return jobs[:min(len(jobs), mostJobs)]
		}
	}
	return nil
}
