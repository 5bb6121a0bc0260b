package curation

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/stats"
)

// Hours are cross-booked when they were worked on one project and booked on another. A project
// is judged by how far ln(actual / estimated) lies from the firm's median: by a least factor,
// and by the firm's own spread, so that a firm with wild overruns keeps them as evidence.
const (
	SuspectFactor      = 4
	ImplausibleFactor  = 10
	suspectSpreads     = 3
	implausibleSpreads = 5

	fewestToJudge = 30     // projects; fewer do not show what is usual
	madToSigma    = 1.4826 // makes the median absolute deviation of a normal distribution its σ
)

// Suspect is a project whose actual hours are far from its estimate.
type Suspect struct {
	Project           history.ProjectID
	Estimated, Actual float64 // of the jobs that have both
	Implausible       bool    // so far off that it is not evidence, unless the firm trusts it
	distance          float64
}

// Ratio returns actual hours divided by estimated hours.
func (s Suspect) Ratio() float64 { return s.Actual / s.Estimated }

// Compared sums the hours of those jobs of a project that have both an estimate and actual hours.
func Compared(project *history.Project) (estimated, actual float64) {
	for i := range project.Jobs {
		if job := &project.Jobs[i]; job.Estimated.Positive() && job.Actual.Known {
			estimated += job.Estimated.Value
			actual += job.Actual.Value
		}
	}
	return estimated, actual
}

func (s *Filtered) dropCrossBooked(rules Rules) {
	s.Suspects = suspects(s.Evidence)
	for _, suspect := range s.Suspects {
		if suspect.Implausible && !rules.TrustAll && !rules.Trusted[suspect.Project] {
			s.Projects[suspect.Project] = Omission{Cause: CrossBooked}
		}
	}
	s.Evidence = slices.DeleteFunc(s.Evidence, func(p history.Project) bool {
		return s.Projects[p.ID].Cause == CrossBooked
	})
}

func suspects(projects []history.Project) []Suspect {
	judged := make([]Suspect, 0, len(projects))
	logRatios, sizes := make([]float64, 0, len(projects)), make([]float64, 0, len(projects))
	for i := range projects {
		if estimated, actual := Compared(&projects[i]); actual > 0 {
			judged = append(judged, Suspect{Project: projects[i].ID, Estimated: estimated, Actual: actual})
			logRatios = append(logRatios, math.Log(actual/estimated))
			sizes = append(sizes, actual)
		}
	}
	if len(judged) < fewestToJudge {
		return nil
	}
	centre, usualSize := stats.Median(logRatios), stats.Median(sizes)
	distances := make([]float64, len(judged))
	for i := range judged {
		distances[i] = math.Abs(logRatios[i] - centre)
	}
	spread := madToSigma * stats.Median(distances)

	var found []Suspect
	for i, suspect := range judged {
		// Ten minutes that became two hours are an ordinary surprise, not hours from elsewhere.
		material := math.Abs(suspect.Actual-suspect.Estimated) >= usualSize/2
		if material && distances[i] >= max(math.Log(SuspectFactor), suspectSpreads*spread) {
			suspect.distance = distances[i]
			suspect.Implausible = distances[i] >= max(math.Log(ImplausibleFactor), implausibleSpreads*spread)
			found = append(found, suspect)
		}
	}
	slices.SortFunc(found, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(b.distance, a.distance), cmp.Compare(a.Project, b.Project))
	})
	return found
}
