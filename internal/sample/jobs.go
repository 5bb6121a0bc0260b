package sample

import (
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/service"
)

const (
	mostlyChance    = 0.86
	sometimesChance = 0.3
	combinedChance  = 0.2
)

func (g *generator) jobs(kind *projectKind, scale, overrun float64) []history.Job {
	keys := g.chooseJobs(kind, scale)
	jobs := make([]history.Job, len(keys))
	for i, key := range keys {
		jobs[i] = g.job(g.Jobs[key], kind.Scale*scale, overrun)
	}
	for _, both := range g.Combined {
		first, second := slices.Index(keys, both.First), slices.Index(keys, both.Second)
		if first >= 0 && second >= 0 && g.chance(combinedChance) {
			jobs[first].Title = both.Title
			jobs[first].Estimated = jobs[first].Estimated.Plus(jobs[second].Estimated)
			jobs[first].Actual = jobs[first].Actual.Plus(jobs[second].Actual)
			keys, jobs = slices.Delete(keys, second, second+1), slices.Delete(jobs, second, second+1)
		}
	}
	slices.SortStableFunc(jobs, func(a, b history.Job) int {
		return slices.Index(phases, a.Type) - slices.Index(phases, b.Type)
	})
	return jobs
}

// chooseJobs gives larger projects more of the extras.
func (g *generator) chooseJobs(kind *projectKind, scale float64) []string {
	keys := slices.Clone(kind.Always)
	for _, key := range kind.Mostly {
		if g.chance(mostlyChance) {
			keys = append(keys, key)
		}
	}
	for _, key := range kind.Sometimes {
		if g.chance(sometimesChance * scale) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (g *generator) job(kind jobKind, scale, overrun float64) history.Job {
	job := history.Job{Title: kind.Titles[0], Type: kind.Type}
	if g.chance(0.4) {
		job.Title = pick(g, kind.Titles)
	}
	if len(kind.Details) > 0 && g.chance(0.15) {
		job.Title += " (" + pick(g, kind.Details) + ")"
	}
	needed := kind.Hours * scale * g.factor(0.25)
	job.Title = g.withQuantity(job.Title, kind, needed)
	// Overruns are larger than underruns.
	surprise := g.factor(0.2)
	if g.chance(0.08) {
		surprise *= 1.3 + g.Float64()
	}
	job.Actual = booked(needed * kind.Overrun * overrun * surprise * 0.9)
	if !g.chance(kind.Unquoted) {
		job.Estimated = quoted(needed * g.factor(0.15))
	}
	return job
}

// withQuantity lets most titles of counted work state about as many as take these hours.
func (g *generator) withQuantity(title string, kind jobKind, hours float64) string {
	const statedChance, elasticity, noise, step = 0.7, 0.75, 0.15, 5
	if kind.Unit == "" || g.counts.Float64() > statedChance {
		return title
	}
	count := kind.Count * math.Pow(hours/kind.Hours, 1/elasticity) * math.Exp(noise*g.counts.NormFloat64())
	return service.WithQuantity(title, history.Quantity{Count: rounded(count, step).Value, Unit: kind.Unit}, "en")
}

// schedule numbers a project's jobs and works them one after the other. Those that would end after today are running.
func (g *generator) schedule(project *history.Project) {
	day := project.Date + history.Date(g.IntN(7))
	for i := range project.Jobs {
		job := &project.Jobs[i]
		g.lastJob++
		job.ID = g.lastJob
		if day += 1 + history.Date(job.Actual.Value*(0.1+0.3*g.Float64())); day <= g.today {
			job.Finished = day
		} else {
			job.Actual = history.Hours{}
		}
	}
}

// quoted rounds hours as a lead would.
func quoted(hours float64) history.Hours {
	step := 0.5
	switch {
	case hours > 30:
		step = 4
	case hours > 12:
		step = 2
	case hours > 3:
		step = 1
	}
	return rounded(hours, step)
}

// booked rounds hours as a time sheet does.
func booked(hours float64) history.Hours { return rounded(hours, 0.25) }

func rounded(hours, step float64) history.Hours {
	return history.HoursOf(step * max(1, math.Round(hours/step)))
}
