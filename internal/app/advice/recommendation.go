package advice

import (
	"math"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

// Recommendation is the advice for one offer as the command line and the API give it.
// Hours are null where history says too little.
type Recommendation struct {
	Project   string                `json:"project"`
	Size      history.Hours         `json:"size"`
	Similar   []RecommendedProject  `json:"similar"`
	Jobs      []RecommendedJob      `json:"jobs"`
	Total     *RecommendedTotal     `json:"total"`
	Missing   []RecommendedAddition `json:"missing"`
	Reviewers []RecommendedReviewer `json:"reviewers"`
}

// RecommendedProject is a similar project.
type RecommendedProject struct {
	Project string  `json:"project"`
	Title   string  `json:"title"`
	Score   float64 `json:"score"`
	Close   bool    `json:"close"`
}

// RecommendedJob is the proposal for one job. Its p50 is the weighted mean of the evidence and the pattern.
type RecommendedJob struct {
	Job      string                `json:"job"`
	Own      history.Hours         `json:"estimated_hours"`
	P10      history.Hours         `json:"p10"`
	P50      history.Hours         `json:"p50"`
	P90      history.Hours         `json:"p90"`
	Thin     bool                  `json:"thin"`
	Evidence []RecommendedEvidence `json:"evidence"`
	Pattern  *RecommendedPattern   `json:"pattern"`
	Doubt    *RecommendedDoubt     `json:"doubt,omitempty"`
}

// RecommendedEvidence is a precedent.
type RecommendedEvidence struct {
	Project   string        `json:"project"`
	Job       string        `json:"job"`
	JobType   string        `json:"job_type"`
	Estimated history.Hours `json:"estimated_hours"`
	Actual    history.Hours `json:"actual_hours"`
	Scaled    float64       `json:"scaled_hours"`
	Weight    float64       `json:"weight"`
}

// RecommendedPattern is the part of a proposal that no precedent stands for.
type RecommendedPattern struct {
	Hours  float64 `json:"hours"`
	Weight float64 `json:"weight"`
}

// RecommendedDoubt is what such jobs took, where the own hours are far from that.
type RecommendedDoubt struct {
	P10 float64 `json:"p10"`
	P90 float64 `json:"p90"`
}

// RecommendedTotal is the distribution of an offer's hours.
type RecommendedTotal struct {
	P10  float64 `json:"p10"`
	P50  float64 `json:"p50"`
	P80  float64 `json:"p80"`
	P90  float64 `json:"p90"`
	Mean float64 `json:"mean"`
}

// RecommendedAddition is a job that the offer may have forgotten.
type RecommendedAddition struct {
	Job         string        `json:"job"`
	JobType     string        `json:"job_type"`
	Probability float64       `json:"probability"`
	P50         history.Hours `json:"p50"`
	Projects    int           `json:"projects"`
	Of          int           `json:"of"`
	Overlaps    string        `json:"overlaps,omitempty"`
}

// RecommendedReviewer is someone who has led similar projects.
type RecommendedReviewer struct {
	Lead     string `json:"lead"`
	Projects int    `json:"projects"`
}

// NewRecommendation puts the advice for a draft into its published form, under the offer's key.
func NewRecommendation(key string, draft *recommend.Draft, advice *recommend.Advice) Recommendation {
	r := Recommendation{
		Project: key, Size: history.Hours{Value: published(advice.Size.Hours), Known: advice.Size.Hours > 0},
		Similar: make([]RecommendedProject, len(advice.Similar)), Jobs: make([]RecommendedJob, len(advice.Jobs)),
		Missing:   make([]RecommendedAddition, len(advice.Missing)),
		Reviewers: make([]RecommendedReviewer, len(advice.Reviewers)),
	}
	for i, match := range advice.Similar {
		r.Similar[i] = RecommendedProject{match.Project.Key, match.Project.Title, published(match.Score), match.Close}
	}
	for i, proposal := range advice.Jobs {
		r.Jobs[i] = recommendedJob(&draft.Jobs[i], proposal)
	}
	if t := advice.Total; t != nil {
		at := func(level float64) float64 { return published(t.Quantile(level)) }
		r.Total = &RecommendedTotal{P10: at(0.1), P50: at(0.5), P80: at(0.8), P90: at(0.9), Mean: published(t.Mean)}
	}
	for i, missing := range advice.Missing {
		r.Missing[i] = RecommendedAddition{
			Job: missing.Title, JobType: missing.Type, Probability: math.Floor(missing.Probability*1000) / 1000,
			Projects: len(missing.Having), Of: missing.Voters, Overlaps: missing.Overlaps,
		}
		if missing.Proposal != nil {
			r.Missing[i].P50 = history.HoursOf(published(missing.Proposal.P50))
		}
	}
	for i, reviewer := range advice.Reviewers {
		r.Reviewers[i] = RecommendedReviewer{reviewer.Lead, len(reviewer.Projects)}
	}
	return r
}

func recommendedJob(job *recommend.DraftJob, p *recommend.Proposal) RecommendedJob {
	r := RecommendedJob{Job: job.Title, Own: job.Own, Evidence: []RecommendedEvidence{}}
	if p == nil {
		return r
	}
	r.P10 = history.HoursOf(published(p.P10))
	r.P50 = history.HoursOf(published(p.P50))
	r.P90 = history.HoursOf(published(p.P90))
	r.Thin = p.Thin()
	r.Pattern = &RecommendedPattern{published(p.Pattern.Hours), published(p.Pattern.Weight)}
	if p.Doubt != nil {
		r.Doubt = &RecommendedDoubt{published(p.Doubt.Low), published(p.Doubt.High)}
	}
	for _, e := range p.Precedents {
		r.Evidence = append(r.Evidence, RecommendedEvidence{
			Project: e.Project.Key, Job: e.Job.Title, JobType: e.Job.Type,
			Estimated: e.Job.Estimated, Actual: e.Job.Actual,
			Scaled: published(e.Counted), Weight: published(e.Weight),
		})
	}
	return r
}

// published keeps two decimals, and four below 1.
func published(value float64) float64 {
	if value < 1 {
		return math.Round(value*1e4) / 1e4
	}
	return math.Round(value*100) / 100
}
