package connections

import (
	"cmp"
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/tracker"
)

// missing returns the records that should have come and did not. With a day, only time entries
// from then on should have. What a missing project holds is not listed, since it stays.
func (t *trackerCopy) missing(came records, since history.Date, tool *tracker.Tool) ids {
	missing := newIDs()
	isMissing := func(project string, cameItself, kept bool) bool {
		_, known := t.projects[project]
		_, listed := came.projects[project]
		if known && !listed && !t.kept.Projects[project] {
			missing.Projects[project] = true
		}
		return (listed || !known) && !cameItself && !kept
	}
	allTasks := since.IsZero() || !tool.Tickets
	for id, task := range t.tasks {
		if _, found := came.tasks[id]; isMissing(task.Project, found, t.kept.Tasks[id]) && allTasks {
			missing.Tasks[id] = true
		}
	}
	for id, entry := range t.entries {
		if _, found := came.entries[id]; isMissing(entry.Project, found, t.kept.Entries[id]) && entry.Day >= since {
			missing.Entries[id] = true
		}
	}
	return missing
}

// merge takes what came, and keeps or removes what is missing. A project is never removed.
func (t *trackerCopy) merge(came records, missing ids, remove bool) {
	for id, project := range came.projects {
		project.Size = project.Size.Or(t.projects[id].Size) // as in the history, where it cannot be erased
		t.projects[id] = project
		delete(t.kept.Projects, id)
	}
	for id, task := range came.tasks {
		if task.Withheld {
			task.Estimated, task.Withheld = t.tasks[id].Estimated, false
		}
		t.tasks[id] = task
		delete(t.kept.Tasks, id)
	}
	maps.Copy(t.people, came.people)
	for id, entry := range came.entries {
		if !entry.Running {
			t.entries[id] = entry
		}
		delete(t.kept.Entries, id)
	}
	if t.kept.add(missing); !remove {
		return
	}
	for id := range missing.Entries {
		delete(t.entries, id)
		delete(t.kept.Entries, id)
	}
	unbooked := maps.Clone(missing.Tasks)
	for _, entry := range t.entries {
		delete(unbooked, entry.Task)
	}
	for id := range unbooked {
		delete(t.tasks, id)
		delete(t.kept.Tasks, id)
	}
}

// describe says what the tracker shows, once a pass is merged.
func (t *trackerCopy) describe(came records, owner tracker.Owner) Came {
	isKept := func(entry tracker.Entry) bool { return t.kept.Entries[entry.ID] || t.kept.Projects[entry.Project] }
	described := Came{
		Owner: owner, Projects: len(came.projects), KeptProjects: t.projectNames(t.kept.Projects),
		People:     t.shares(func(entry tracker.Entry) bool { return !isKept(entry) }),
		KeptPeople: t.shares(func(entry tracker.Entry) bool { return t.kept.Entries[entry.ID] }),
	}
	for _, task := range came.tasks {
		described.Withheld = described.Withheld || task.Withheld
	}
	return described
}

func (r records) projectNames(ids map[string]bool) (names []string) {
	for id := range ids {
		names = append(names, clean(r.projectName(id)))
	}
	slices.Sort(names)
	return names
}

// shares sums some entries by person.
func (r records) shares(wanted func(tracker.Entry) bool) (shares []Share) {
	byPerson := map[string]Share{}
	for _, entry := range r.entries {
		if wanted(entry) {
			share := byPerson[entry.Person]
			byPerson[entry.Person] = Share{Entries: share.Entries + 1, Hours: share.Hours + entry.Hours}
		}
	}
	for person, share := range byPerson {
		share.Name = cmp.Or(clean(r.personName(person)), "Nobody named")
		shares = append(shares, share)
	}
	slices.SortFunc(shares, func(a, b Share) int {
		return cmp.Or(cmp.Compare(b.Hours, a.Hours), cmp.Compare(a.Name, b.Name))
	})
	return shares
}
