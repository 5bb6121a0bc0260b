package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/consolidate"
	"precedent/internal/history"
	"precedent/internal/source"
)

// Share returns the ID of a labelled share of a project.
func (p *planner) Share(whole history.ProjectID, label string) history.ProjectID {
	b := p.books[whole]
	if b.shares[label] == 0 {
		share := source.Project{ID: next(&p.change.Last.Project), Source: b.source, Whole: whole, Label: label}
		put(&b.shares, label, share.ID)
		p.books[share.ID], p.change.Projects = b, append(p.change.Projects, share)
	}
	return b.shares[label]
}

// Job returns the ID of a job that is known by a name within a source's project.
func (p *planner) Job(project history.ProjectID, name string) history.JobID {
	b := p.books[project]
	if b.keys[name] == 0 {
		p.keepKey(b, name, next(&p.change.Last.Job))
	}
	return b.keys[name]
}

func (p *planner) keepKey(b *book, name string, job history.JobID) {
	put(&b.keys, name, job)
	p.change.JobKeys = append(p.change.JobKeys, source.JobKey{Project: b.id, Name: name, Job: job})
}

// keyOf names a job among those of its project. Twins count up from 0.
func (p *planner) keyOf(work *source.Work, booked bool, twin int) string {
	switch {
	case work.Ticket != nil:
		return consolidate.TicketKey(work.Ticket.ID)
	case booked:
		return "booked " + p.fold(work.Title)
	}
	return fmt.Sprintf("listed %s %d %s", work.Date, twin, p.fold(work.Title))
}

// keepKeys lets links to a book's jobs work again if the rows that are about to end are imported anew.
func (p *planner) keepKeys(b *book, ending *source.RowSet) {
	remaining := map[history.JobID]bool{}
	for i := range b.Jobs {
		if !ending.Has(b.Jobs[i].ID) {
			remaining[b.Jobs[i].Job] = true
		}
	}
	twins := map[string]int{}
	for _, job := range source.JobsOf(b.Jobs) {
		if name := p.keyOf(&job.Work, job.Booked, 0); !remaining[job.Job] {
			p.keepKey(b, p.keyOf(&job.Work, job.Booked, twins[name]), job.Job)
			twins[name]++
		}
	}
}

// newJob returns the ID for a job that has no rows: the one that it had before an undo, or else a new one.
func (p *planner) newJob(b *book, work *source.Work, booked bool, taken map[history.JobID]bool) history.JobID {
	for twin := 0; len(b.keys) > 0; twin++ {
		former := b.keys[p.keyOf(work, booked, twin)]
		if former != 0 && !taken[former] {
			taken[former] = true
			return former
		}
		if former == 0 || booked || work.Ticket != nil {
			break
		}
	}
	return next(&p.change.Last.Job)
}

// giveKeys names projects for the export. One keeps its key for as long as a source still calls it so.
func (p *planner) giveKeys(projects []consolidate.Project, before map[history.ProjectID]*source.Counted) {
	taken := make(map[string]bool, len(projects))
	var unnamed []*consolidate.Project
	var wanted []string
	for i := range projects {
		project := &projects[i]
		old := before[project.ID]
		if old != nil &&
			slices.ContainsFunc(project.Keys, func(key consolidate.Key) bool { return isKeyFor(old.Key, key) }) {
			project.Key, taken[old.Key] = old.Key, true
			continue
		}
		unnamed, wanted = append(unnamed, project), append(wanted, keyFor(project, 0))
	}
	// Each round tries a longer form for the projects whose wish was taken.
	for attempt := 0; len(unnamed) > 0 && p.err == nil; attempt++ {
		holders := read(p, p.Keyed, wanted)
		waiting := unnamed[:0]
		for i, project := range unnamed {
			if holder, held := holders[wanted[i]]; taken[wanted[i]] || held && before[holder] == nil {
				waiting, wanted[len(waiting)] = append(waiting, project), keyFor(project, attempt+1)
				continue
			}
			project.Key, taken[wanted[i]] = wanted[i], true
		}
		unnamed, wanted = waiting, wanted[:len(waiting)]
	}
}

func keyFor(project *consolidate.Project, attempt int) string {
	key := project.Keys[0]
	name := key.Name
	if attempt > 0 && project.Customer != "" {
		name += " (" + project.Customer + ")"
	}
	if attempt > 1 && project.Title != "" && project.Title != key.Name && key.Share == "" {
		name += " " + project.Title
	}
	switch {
	case attempt > 4: // namesakes by the hundred would take as many rounds
		name += fmt.Sprintf(" (#%d%s)", project.ID, strings.Repeat("'", attempt-5))
	case attempt > 2:
		name += fmt.Sprintf(" (%d)", attempt-1)
	}
	if key.Share != "" {
		return name + " / " + key.Share
	}
	return name
}

func isKeyFor(given string, key consolidate.Key) bool {
	if key.Share != "" {
		var cut bool
		if given, cut = strings.CutSuffix(given, " / "+key.Share); !cut {
			return false
		}
	}
	return given == key.Name || strings.HasPrefix(given, key.Name+" (")
}
