package history

import (
	"context"
	"slices"

	"precedent/internal/history"
	"precedent/internal/search"
)

// FoundJob is a finished job that a search found.
type FoundJob struct {
	Project *history.Project
	Job     *history.Job
}

// SearchJobs finds jobs that are evidence, by words of their titles, projects or customers. Those whose titles have
// most of the words come first. A project that is found by its own name alone gives all of its jobs.
func (s *History) SearchJobs(
	ctx context.Context, text string, wanted func(history.PastJob) bool, limit int,
) (jobs []FoundJob, indexing bool, err error) {
	const projects = 50
	query := search.Query{Text: text, Limit: projects}
	if !query.HasWords() {
		return nil, false, nil
	}
	found, err := s.Search(ctx, query)
	if err != nil {
		return nil, false, err
	}
	matches := func(job FoundJob) int { return len(found.Highlight(job.Job.Title)) / 2 }
	for project, kept := range found.Records.Filtered.Kept(found.Projects) {
		byTitle := slices.ContainsFunc(kept, func(job history.Job) bool { return found.Matches(job.Title) })
		for i := range kept {
			job := FoundJob{project, &kept[i]}
			if job.Job.Actual.Positive() && (!byTitle || matches(job) > 0) &&
				wanted(history.PastJob{Project: project.ID, Job: job.Job.ID}) {
				jobs = append(jobs, job)
			}
		}
	}
	slices.SortStableFunc(jobs, func(a, b FoundJob) int { return matches(b) - matches(a) })
	return jobs[:min(len(jobs), limit)], found.Indexing, nil
}
