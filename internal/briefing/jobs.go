package briefing

import (
	"cmp"
	"slices"

	"precedent/data/catalogue"
	"precedent/internal/briefing/prose"
)

// usualShare is the share of the similar projects that must have had a job for it to be drafted unasked.
const usualShare = 0.6

// sureStrength is what a mention needs to be quoted beside a usual job.
const sureStrength = 0.6

// jobs returns the draft's jobs in working order, and those that the text rules out.
func (d *drafting) jobs() (drafted, ruledOut []Job) {
	var chosen []int
	for s := range d.services {
		switch m := d.found[s]; {
		case m == nil:
		case m.clause.Stance.RulesOut():
			ruledOut = append(ruledOut, d.job(s))
		case d.offers(s):
			chosen = append(chosen, s)
		}
	}
	chosen = append(chosen, d.usualJobs()...)
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(d.place(a), d.place(b)) })
	quantities := d.quantities(chosen)
	for _, s := range chosen {
		job := d.job(s)
		job.Quantity = quantities[s]
		drafted = append(drafted, job)
	}
	return drafted, ruledOut
}

func (d *drafting) job(s int) Job {
	job := Job{Service: d.services[s], Title: d.titleOf(s), Having: d.havingAny(d.alternativesOf(s))}
	// A doubtful word is no reason to give for a job that would be drafted anyway.
	if m := d.found[s]; m != nil && (m.strength >= sureStrength || !m.clause.Stance.Asks() || d.share(s) < usualShare) {
		job.Sentence, job.Optional = m.clause.sentence, m.clause.Stance == prose.NiceToHave
	}
	return job
}

func (d *drafting) titleOf(s int) string {
	if known := d.services[s]; known.ID.Known() || known.Starter == nil {
		return known.Title
	}
	return cmp.Or(d.services[s].Name.In(d.text.Language), d.services[s].Title)
}

// usualJobs returns the services that the text leaves unsaid, and that most similar projects had in one wording or
// another. Without similar projects, they are those of the starter catalogue's kind of project.
func (d *drafting) usualJobs() (usual []int) {
	said := func(s int) bool { return d.found[s] != nil }
	if kind, named := d.kind(); named && len(d.similar) < fewestSimilar {
		return slices.DeleteFunc(slices.Clone(d.usual[kind]), func(s int) bool { return said(s) || !d.offers(s) })
	}
	if !d.isBorneOut() {
		return nil
	}
	for _, group := range d.alternatives {
		common := float64(d.havingAny(group)) >= usualShare*float64(max(len(d.similar), fewestSimilar))
		if common && !slices.ContainsFunc(group, said) {
			usual = append(usual, group[0])
		}
	}
	return usual
}

// isBorneOut reports whether more than a stray word speaks for the similar projects: the text has a word of their
// titles, names their kind, or asks for several services that they had.
func (d *drafting) isBorneOut() bool {
	const several = 2
	asked := 0
	for s, m := range d.found {
		if m.clause.Stance.Asks() && d.having[s] > 0 {
			asked++
		}
	}
	_, named := d.kind()
	return asked >= several || named || slices.ContainsFunc(d.titleTerms(), func(t weightedTerm) bool {
		return t.weight > 0 && d.inSimilarTitle(t.term)
	})
}

// place is where a service stands among the jobs of the newest projects that had it, from 0 to 1. One without history
// goes by its type.
func (d *drafting) place(s int) float64 {
	const newest = 20
	projects := d.projectsOf(s)
	if starter := d.services[s].Starter; len(projects) == 0 && starter != nil {
		types := catalogue.Types()
		place := slices.IndexFunc(types, func(t catalogue.Type) bool { return t.Key == starter.Type })
		return float64(place) / float64(len(types))
	}
	sum := 0.0
	projects = projects[max(len(projects)-newest, 0):]
	for _, p := range projects {
		sum += (float64(slices.Index(d.ofProject[p], s)) + 0.5) / float64(len(d.ofProject[p]))
	}
	return sum / float64(max(len(projects), 1))
}
