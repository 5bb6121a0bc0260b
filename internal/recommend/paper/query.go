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
	Similar                 []int32 // the numbers of the best Neighbours, in order, without ignored ones
	IgnoredJobs             []history.JobID
}

// Query proposes hours for the jobs of one offer.
type Query struct {
	model  *Model
	offer  Offer
	names  names
	all    []candidate // those of the more similar project first
	ofType map[int32][]candidate
}

// candidate repeats what mapping reads of a job, because each job of a large offer scans thousands of them.
type candidate struct {
	job       *pastJob
	title     int32
	estimated bool
}

// Query collects the jobs of the offer's similar projects.
func (m *Model) Query(offer Offer) *Query {
	c, count := m.corpus, 0
	query := &Query{model: m, offer: offer, ofType: map[int32][]candidate{}}
	query.names = names{c.Customer.Number(offer.Customer), c.Contact.Number(offer.Contact), c.Lead.Number(offer.Lead)}
	for _, project := range offer.Similar {
		count += len(m.projects[project].jobs)
	}
	query.all = make([]candidate, 0, count)
	for _, project := range offer.Similar {
		jobs := m.projects[project].jobs
		for i := range jobs {
			if job := &jobs[i]; !slices.Contains(offer.IgnoredJobs, job.id) {
				found := candidate{job, job.title, job.estimated}
				query.all = append(query.all, found)
				query.ofType[job.jobType] = append(query.ofType[job.jobType], found)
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
	words := q.model.corpus.JobTitle.Read(title)
	var byType []mappedJob
	if number := q.model.corpus.JobType.Number(jobType); number > history.Blank {
		byType = q.mostAlike(&words, q.ofType[number], needEstimate)
	}
	if len(byType) >= fewestJobs {
		if both := sharingTerms(byType); len(both) >= fewestJobs {
			return both
		}
		return byType
	}
	if byTerms := sharingTerms(q.mostAlike(&words, q.all, needEstimate)); len(byTerms) >= fewestJobs {
		return byTerms
	}
	return nil
}

// mostAlike returns up to mostJobs of some candidates, the most alike first. Among equals, those of the more
// similar project come first.
func (q *Query) mostAlike(title *service.Title, candidates []candidate, needEstimate bool) []mappedJob {
	best := corpus.NewTopK(mostJobs)
	for place, candidate := range candidates {
		if candidate.estimated || !needEstimate {
			best.Add(int32(-place), q.model.corpus.JobTitle.CosineTo(title, candidate.title)) // ties go to the higher number
		}
	}
	sorted := best.Sorted()
	jobs := make([]mappedJob, len(sorted))
	for i, scored := range sorted {
		jobs[i] = mappedJob{candidates[-scored.Number].job, float64(scored.Score)}
	}
	return jobs
}

// sharingTerms cuts jobs that are in order of likeness off before the first that shares no term.
func sharingTerms(jobs []mappedJob) []mappedJob {
	return jobs[:sort.Search(len(jobs), func(i int) bool { return jobs[i].cosine == 0 })]
}
