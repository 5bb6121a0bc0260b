package recommend

import (
	"math"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/similar"
)

// A past job with a like title is ranked by the sum of these, each times its feature.
const (
	rankByTitle    = 6   // its title's likeness
	rankByProject  = 2   // its project's similarity, without the jobs and the size
	rankByLead     = 1.5 // the same lead
	rankByType     = 0.5 // the same type
	rankByForest   = 0.5 // ln(1 + 300·its weight in the pattern), without own hours
	rankByAge      = -0.1
	rankByEstimate = -0.4 // ln²(own hours / its estimate), as far as it exceeds ln² 2
	rankBySibling  = -0.7 // for each better job of its project

	// noEstimate is what a job loses for lacking an estimate, and at most for one of another size.
	noEstimate = -3
)

// The candidates are the newest jobs of each like title, and those of the most similar projects.
const (
	newestOfTitle     = 1000
	mostCandidates    = 3000
	candidateProjects = 100
)

// shortlist ranks the candidates for one job's precedents.
type shortlist struct {
	*Model
	q        *question
	job      *askedJob
	logOwn   float32
	projects *similar.Ranking
	titles   *corpus.Accumulator // the likeness of each like title
	noted    *corpus.Accumulator // the candidates that are ranked first, with their weight in the pattern or next to none

	best, namesake *corpus.TopK
}

func newShortlist(q *question, job *askedJob, work *scratch) *shortlist {
	for _, title := range job.alike {
		work.titles.Add(title.Number, title.Score)
	}
	return &shortlist{
		Model: q.model, q: q, job: job, logOwn: float32(math.Log(positive(job.Own))), projects: q.likeness(),
		titles: work.titles, noted: work.jobs, best: corpus.NewTopK(4 * MostPrecedents), namesake: corpus.NewTopK(1),
	}
}

// likeness returns how alike a past job's title is, or 0.
func (s *shortlist) likeness(number int32) float32 { return s.titles.Sum(s.corpus.JobTitle.Of[number]) }

// fill ranks the likeliest candidates first, so that most of the others can be dismissed at a glance.
func (s *shortlist) fill(neighbours []corpus.Scored) {
	const nextToNone = 1e-9
	if s.job.byQuantity() { // what the others took cannot be set against a quantity
		for _, number := range s.job.counted {
			s.consider(number, 0)
		}
		return
	}
	newest, complete := s.newestOfTitles()
	if !complete {
		for _, project := range s.q.likeProjects() {
			first, end := s.corpus.Jobs(project.Number)
			for number := first; number < min(end, first+newestOfTitle); number++ {
				if s.likeness(number) > 0 {
					s.noted.Add(number, nextToNone)
				}
			}
		}
	}
	for _, neighbour := range neighbours {
		if s.likeness(neighbour.Number) > 0 {
			s.noted.Add(neighbour.Number, neighbour.Score)
		}
	}
	for number, weight := range s.noted.All() {
		s.consider(number, weight)
	}
	for i, title := range s.job.alike {
		s.considerRest(title, newest[i])
	}
}

// newestOfTitles returns the candidates of each like title, and whether they are all of its jobs.
func (s *shortlist) newestOfTitles() (newest [][]int32, complete bool) {
	newest, complete = make([][]int32, len(s.job.alike)), true
	budget := mostCandidates
	for i, title := range s.job.alike {
		jobs := s.titleIndex.jobs.Of(title.Number)
		taken := min(len(jobs), newestOfTitle, budget)
		newest[i], budget, complete = jobs[len(jobs)-taken:], budget-taken, complete && taken == len(jobs)
	}
	return newest, complete
}

// considerRest ranks those jobs of a title that are not noted, unless their project alone rules them out.
func (s *shortlist) considerRest(title corpus.Scored, jobs []int32) {
	const rounding = 1e-3
	atBest, named := rankByTitle*title.Score+rankByType+rounding, title.Number == s.job.title.Number
	for _, number := range slices.Backward(jobs) {
		project := s.corpus.ProjectOf[number]
		bound := atBest + s.byLeadAndAge(project)
		if s.admits(bound+rankByProject, named) && s.admits(bound+rankByProject*s.projects.Score(project), named) &&
			s.noted.Sum(number) == 0 {
			s.consider(number, 0)
		}
	}
}

func (s *shortlist) admits(score float32, named bool) bool {
	return s.best.Admits(score) || named && s.namesake.Admits(score)
}

func (s *shortlist) consider(number int32, patternWeight float32) {
	project := s.corpus.ProjectOf[number]
	score := s.rank(number, patternWeight) + s.byLeadAndAge(project) + rankByProject*s.projects.Score(project)
	named := s.corpus.JobTitle.Of[number] == s.job.title.Number
	if s.admits(score, named) && s.q.admits(number, project) && !slices.Contains(s.job.pinned, number) {
		s.best.Add(number, score)
		if named {
			s.namesake.Add(number, score)
		}
	}
}

func (s *shortlist) byLeadAndAge(project int32) float32 {
	score := rankByAge * s.facts.age[project]
	if lead := s.q.labels.Lead; lead > history.Blank && lead == s.corpus.Lead.Of[project] {
		score += rankByLead
	}
	return score
}

// rank is the part of a candidate's rank that does not come from its project.
func (s *shortlist) rank(number int32, patternWeight float32) float32 {
	const slight = 1e-6
	job, score := s.job, rankByTitle*s.likeness(number)
	if job.jobType > history.Blank && job.jobType == s.corpus.JobType.Of[number] {
		score += rankByType
	}
	if job.Own.Positive() {
		// Estimates of about the same size tie, so that a small change of the own hours keeps the list.
		distance := s.logOwn - s.facts.logEstimate[number]
		score += max(rankByEstimate*max(distance*distance-math.Ln2*math.Ln2, 0), noEstimate)
	} else if patternWeight > slight {
		// The pattern's neighbours change with every figure typed, and the precedents must not.
		score += rankByForest * float32(math.Log(float64(1+300*patternWeight)))
	}
	return score
}
