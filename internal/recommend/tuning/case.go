// Package tuning learns the weights of project similarity from what leads judged similar, as in
// section 4.4 of von Rohr, Witschel and Martin (2018).
package tuning

import (
	"cmp"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/similar"
)

const (
	shown         = 10  // the similar projects that a lead sees beside an offer
	negativesEach = 20  // the projects passed over, under each of several weightings
	sampleSize    = 100 // the sample that stands for all the others
)

// Judgement is what leads said of past projects, with one offer or project in mind.
type Judgement struct {
	Query           similar.Query
	Similar, Unlike []history.ProjectID
}

// Case is one query's judged projects, each by its features' scores.
type Case struct {
	Similar, Unlike [][similar.FeatureCount]float64
	// Sampled is a sample of further unlike projects, each of which stands for SampleWeight.
	Sampled      [][similar.FeatureCount]float64
	SampleWeight float64
}

// Usable reports whether the case has both kinds of project, so that weights can order it well or badly.
func (c Case) Usable() bool { return len(c.Similar) > 0 && len(c.Unlike) > 0 }

// Rated returns the case of a project that others were rated against. Only those rated count.
func Rated(index *similar.Index, judgement Judgement) Case {
	ranking := index.Rank(judgement.Query, similar.Weights{})
	return Case{
		Similar: scoresOf(ranking.Compare(judgement.Similar...)),
		Unlike:  scoresOf(ranking.Compare(judgement.Unlike...)),
	}
}

// Observed returns the case of an offer, given the projects of the index. A lead judges few of
// them, so silence counts too. Projects that were chosen should rank above all those passed over.
// If none was chosen, those left standing under the current weights should rank above those ignored.
func Observed(index *similar.Index, projects []history.Project, judgement Judgement, current similar.Weights) Case {
	observed := Rated(index, judgement)
	query := judgement.Query
	query.Ignored = slices.Concat(query.Ignored, judgement.Similar, judgement.Unlike)
	ranking := index.Rank(query, current)
	// The lead cannot have passed over what was not yet finished.
	existing := func(matches []similar.Match) [][similar.FeatureCount]float64 {
		return scoresOf(slices.DeleteFunc(matches, func(m similar.Match) bool {
			return !query.Date.IsZero() && m.Project.Finished() > query.Date
		}))
	}
	switch {
	case len(observed.Similar) > 0:
		near := ranking.Explain(hardNegatives(index, query))
		sampled, each := sampleNegatives(projects, query.Ignored, near)
		observed.Unlike = append(observed.Unlike, existing(near)...)
		observed.Sampled, observed.SampleWeight = existing(ranking.Compare(sampled...)), each
	case len(observed.Unlike) > 0:
		observed.Similar = existing(ranking.Top(shown))
	}
	return observed
}

// hardNegatives pools the best projects under weightings that each favour one feature. The best under
// a single weighting would be the hardest negatives for just that one, and any other would win.
func hardNegatives(index *similar.Index, query similar.Query) []corpus.Scored {
	var pool []corpus.Scored
	seen := map[int32]bool{}
	for feature := range similar.FeatureCount {
		weights := equalWeights()
		weights[feature] *= float64(similar.FeatureCount) / 2
		for _, negative := range index.Rank(query, weights).Best(negativesEach) {
			if !seen[negative.Number] {
				seen[negative.Number] = true
				pool = append(pool, negative)
			}
		}
	}
	return pool
}

// sampleNegatives takes evenly spaced projects, but for those judged or near. Without them, weights
// could win by ranking the hard negatives low, and with them thousands of projects above the chosen one.
func sampleNegatives(
	projects []history.Project, judged []history.ProjectID, near []similar.Match,
) (sampled []history.ProjectID, each float64) {
	step := max(len(projects)/sampleSize, 1)
	for i := step / 2; i < len(projects); i += step {
		id := projects[i].ID
		if !slices.Contains(judged, id) &&
			!slices.ContainsFunc(near, func(m similar.Match) bool { return m.Project.ID == id }) {
			sampled = append(sampled, id)
		}
	}
	return sampled, float64(step)
}

func equalWeights() similar.Weights {
	return similar.Weights(slices.Repeat([]float64{1}, int(similar.FeatureCount)))
}

func scoresOf(matches []similar.Match) [][similar.FeatureCount]float64 {
	scores := make([][similar.FeatureCount]float64, len(matches))
	for i := range matches {
		scores[i] = matches[i].Scores
	}
	return scores
}

// QueryOf returns a past project as a query that never finds the project itself.
func QueryOf(project *history.Project) similar.Query {
	query := similar.Query{
		Title: project.Title, Customer: project.Customer, Contact: project.Contact, Lead: project.Lead,
		Date: project.Date, Size: corpus.SizeOf(project), Attributes: project.Attributes,
		Ignored: []history.ProjectID{project.ID},
	}
	for _, job := range project.Jobs {
		query.Jobs = append(query.Jobs, job.Title)
	}
	return query
}

// Candidates returns projects to rate against one. Like the paper it draws on the best hundred
// under equal weights, at ranks ever further apart, so that some are alike and some are not.
func Candidates(index *similar.Index, project *history.Project) []*history.Project {
	ranking := index.Rank(QueryOf(project), equalWeights())
	best := ranking.Best(100)
	var chosen []corpus.Scored
	for _, rank := range []int{1, 2, 4, 7, 13, 25, 50, 100} {
		// A small history has fewer ranks to spread over.
		if at := max((rank-1)*len(best)/100, len(chosen)); at < len(best) {
			chosen = append(chosen, best[at])
		}
	}
	var projects []*history.Project
	for _, match := range ranking.Explain(chosen) {
		projects = append(projects, match.Project)
	}
	// Their order must not hint at the ranks.
	slices.SortFunc(projects, func(a, b *history.Project) int { return cmp.Compare(a.Lot(), b.Lot()) })
	return projects
}
