package importer

import (
	"cmp"
	"slices"
	"strconv"

	"precedent/internal/history"
)

// RunningDays is how near to the newest time entry a project's last one must be for it to count as running.
const RunningDays = 30

// assemble returns the finished account of a project.
func (b *builder) assemble(p *project) history.Project {
	for _, job := range p.listed {
		p.credit(job.person, job.stated.Value)
	}
	jobs := p.withoutWholes(b.joinSources(p))
	var all work
	for _, job := range jobs {
		all.span(job)
	}
	p.recent = all.recent
	project := history.Project{
		ID: history.NewProjectID(p.key), Key: p.key, Title: p.Name, Customer: p.Customer, Contact: p.Contact,
		Lead: cmp.Or(p.Lead, p.busiest()), Date: all.begun, Size: p.Size, Attributes: p.Attributes, Lesson: p.Lesson,
		Jobs: make([]history.Job, len(jobs)),
	}
	declared := b.finishedOn[p.key]
	over := !declared.IsZero() && max(all.begun, all.lastBooked) <= declared
	busy := !all.lastBooked.IsZero() && b.bookings.newest-all.lastBooked <= RunningDays
	twins := map[string]int{}
	for i, job := range jobs {
		if title := b.fold(job.title); job.id == 0 {
			job.id = history.NewJobID(p.key, title, strconv.Itoa(twins[title]))
			twins[title]++
		}
		project.Jobs[i] = history.Job{ID: job.id, Title: job.title, Type: job.kind, Estimated: job.estimated, Actual: job.actual()}
		if over || job.state == Done || job.state == Unstated && !busy {
			project.Jobs[i].Finished = cmp.Or(job.ended, job.lastBooked, job.lastActive, all.lastBooked, job.begun, all.begun, job.firstImportDay)
		}
	}
	return project
}

// joinSources returns a project's jobs, with those that a sheet and a tracker both know made one.
func (b *builder) joinSources(p *project) []*work {
	if len(p.listed) == 0 || len(p.tracked) == 0 {
		return append(p.listed, p.tracked...)
	}
	listed := map[string][]*work{}
	for _, job := range p.listed {
		listed[b.fold(job.title)] = append(listed[b.fold(job.title)], job)
	}
	jobs := p.listed
	for _, job := range p.tracked {
		title := b.fold(job.title)
		twins := listed[title]
		if len(twins) == 0 {
			jobs = append(jobs, job)
			continue
		}
		if job == p.byTitle[title] { // time entries cannot tell twins apart, so the others' hours are among theirs
			for _, twin := range twins[1:] {
				job.booked.Value -= min(twin.stated.Value, job.booked.Value)
			}
		}
		twins[0].join(job)
		listed[title] = twins[1:]
	}
	return jobs
}

// withoutWholes deals with rows that stand for the whole project. They are its only job until its jobs
// are known; then their estimate is its size, and only the hours that no job accounts for remain.
func (p *project) withoutWholes(jobs []*work) []*work {
	isWhole := func(job *work) bool { return job.title == "" }
	if !slices.ContainsFunc(jobs, isWhole) {
		return jobs
	}
	var whole, parts work
	for _, job := range jobs {
		if isWhole(job) {
			whole.absorb(job)
			whole.firstImportDay = job.firstImportDay
		} else {
			parts.absorb(job)
			parts.title = job.title
		}
	}
	if parts.title == "" {
		for _, job := range jobs {
			job.title = cmp.Or(job.kind, p.Name, p.key)
		}
		return jobs
	}
	if parts.estimated != whole.estimated {
		p.Size = p.Size.Or(whole.estimated)
	}
	jobs = slices.DeleteFunc(jobs, isWhole)
	jobs[0].recent = jobs[0].recent || whole.recent
	const rounding = 0.05
	if rest := whole.stated.Value - parts.stated.Value; rest > rounding {
		whole.title, whole.estimated, whole.stated = otherWork, history.Hours{}, history.HoursOf(rest)
		jobs = append(jobs, &whole)
	}
	return jobs
}

// busiest returns the person with the most hours, who stands in for a lead that the files do not name.
func (p *project) busiest() (name string) {
	for person, hours := range p.hoursBy {
		if name == "" || hours > p.hoursBy[name] || hours == p.hoursBy[name] && person < name {
			name = person
		}
	}
	return name
}
