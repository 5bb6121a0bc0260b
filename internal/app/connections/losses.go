package connections

import "precedent/internal/tracker"

// How many records may be missing from a pass and be taken for deleted: with any token, and with an administrator's.
const mostDeleted, mostDeletedForAdmin = 10, 100

// Missing is what the history has from a tracker, and a pass lacks.
type Missing struct {
	Projects []string // they stay in any case
	People   []Share  // their time entries in the other projects
	Tasks    int
}

// Removable reports whether there is anything that an admin could take for deleted.
func (m *Missing) Removable() bool { return len(m.People)+m.Tasks > 0 }

func (t *trackerCopy) describeMissing(missing ids) Missing {
	return Missing{
		Projects: t.projectNames(missing.Projects), Tasks: len(missing.Tasks),
		People: t.shares(func(entry tracker.Entry) bool { return missing.Entries[entry.ID] }),
	}
}

// mayBeHidden reports whether records may be missing for lack of a right, and not because they were deleted.
func (t *trackerCopy) mayBeHidden(missing ids, came records, owner tracker.Owner, newRights bool) bool {
	switch deleted := len(missing.Tasks) + len(missing.Entries); {
	case missing.len() == 0:
		return false
	case newRights, deleted > mostDeletedForAdmin:
		return true
	case !owner.Admin && (len(missing.Projects) > 0 || deleted > mostDeleted):
		return true
	}
	return t.losesPeople(missing, came, owner)
}

// losesPeople reports whether someone has no entry left, or a project has lost someone and
// has only the token's own entries left, which is what a right to see only those looks like.
func (t *trackerCopy) losesPeople(missing ids, came records, owner tracker.Owner) bool {
	const fewForAdmin = 2 // a project's first entries may well be a mistake
	type worker struct{ project, person string }
	people, workers, shared := map[string]bool{}, map[worker]bool{}, map[string]bool{}
	for _, entry := range came.entries {
		people[entry.Person], workers[worker{entry.Project, entry.Person}] = true, true
		shared[entry.Project] = shared[entry.Project] || entry.Person != owner.ID
	}
	unexplained := 0
	for id := range missing.Entries {
		entry := t.entries[id]
		if !people[entry.Person] {
			return true
		}
		if !workers[worker{entry.Project, entry.Person}] && !shared[entry.Project] {
			unexplained++
		}
	}
	return unexplained > fewForAdmin || unexplained > 0 && !owner.Admin
}
