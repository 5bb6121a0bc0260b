// Package backtest replays a firm's history in time order, and measures how the advice would
// have done against the leads' own figures.
package backtest

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/recommend"
	"precedent/internal/service"
)

const (
	// FewestPast is how many finished projects must lie before the first one that is replayed.
	FewestPast = 20
	// MostReplayed bounds the work: of more projects, this many are taken, evenly over time.
	MostReplayed = 4000

	warmUpShare = 0.2 // the oldest projects only teach
	periods     = 12  // how often everything is learned anew
)

// Options say how to replay. Similarity has the paper's weights, because weights that a firm
// has learned come from the future of what is replayed.
type Options struct {
	Rules curation.Rules
	// Analyzer learns to read text from the given projects and no others.
	Analyzer func(past []history.Project) service.Analyzer
	// Progress, if set, is told how many of the projects have been replayed.
	Progress func(done, total int)
}

// period is a run of projects that are all advised from what was finished before the first began.
type period []*history.Project

func (p period) start() history.Date { return p[0].Date }

// Replay asks for advice on past projects as if they were offers, oldest first.
func Replay(ctx context.Context, projects []history.Project, options Options) ([]Trial, error) {
	chosen := choose(projects, options.Rules)
	trials := make([]Trial, 0, len(chosen))
	for _, period := range split(chosen) {
		if options.Progress != nil {
			options.Progress(len(trials), len(chosen))
		}
		advisers, err := learnBefore(ctx, period.start(), projects, options)
		if err != nil {
			return nil, err
		}
		tried, err := advisers.tryAll(ctx, period)
		if err != nil {
			return nil, err
		}
		trials = append(trials, tried...)
	}
	return trials, ctx.Err()
}

// choose returns the projects to replay, by date. Those that look cross-booked are among them:
// nobody knew that beforehand, and leaving out the worst surprises would flatter everyone.
func choose(projects []history.Project, rules curation.Rules) []*history.Project {
	rules.TrustAll = true
	finished := curation.Filter(projects, rules).Evidence
	if len(finished) <= FewestPast {
		return nil
	}
	ends := make([]history.Date, len(finished))
	byDate := make([]*history.Project, len(finished))
	for i := range finished {
		ends[i], byDate[i] = knownFrom(&finished[i]), &finished[i]
	}
	slices.Sort(ends)
	slices.SortFunc(byDate, byDateAndKey)
	chosen := slices.DeleteFunc(byDate[int(warmUpShare*float64(len(byDate))):], func(p *history.Project) bool {
		return p.Date <= ends[FewestPast-1]
	})
	return subsample(chosen, MostReplayed)
}

func byDateAndKey(a, b *history.Project) int {
	return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Key, b.Key))
}

// knownFrom is the day after which a finished project can teach. It counts the start too, so
// that a project whose dates are the wrong way round never meets itself.
func knownFrom(project *history.Project) history.Date { return max(project.Date, project.Finished()) }

func subsample(projects []*history.Project, limit int) []*history.Project {
	kept := make([]*history.Project, min(limit, len(projects)))
	for i := range kept {
		kept[i] = projects[i*len(projects)/len(kept)]
	}
	return kept
}

func split(projects []*history.Project) []period {
	parts := make([]period, min(periods, len(projects)))
	for i := range parts {
		parts[i] = projects[i*len(projects)/len(parts) : (i+1)*len(projects)/len(parts)]
	}
	return parts
}

// learnBefore cuts the history first and learns afterwards: the rule on cross-booking, the word
// list and the models see only the projects that were finished before the day.
func learnBefore(
	ctx context.Context, day history.Date, projects []history.Project, options Options,
) (*advisers, error) {
	var past []history.Project
	for i := range projects {
		if !projects[i].Finished().IsZero() && knownFrom(&projects[i]) < day {
			past = append(past, projects[i])
		}
	}
	evidence := curation.Filter(past, options.Rules).Evidence
	analyzer := options.Analyzer(evidence)
	forest, err := recommend.Fit(ctx, evidence, analyzer, recommend.Settings{Method: recommend.Forest})
	if err != nil {
		return nil, err
	}
	return newAdvisers(forest, evidence), nil
}

func (a *advisers) tryAll(ctx context.Context, projects period) ([]Trial, error) {
	trials := make([]Trial, len(projects))
	err := parallel.Each(ctx, len(projects), func(_ context.Context, i int) error {
		trials[i] = a.try(projects[i])
		return nil
	})
	return trials, err
}
