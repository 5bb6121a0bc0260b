package connections

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/tracker"
)

// records are a tracker's records by their IDs.
type records struct {
	projects map[string]tracker.Project
	tasks    map[string]tracker.Task
	people   map[string]tracker.Person
	entries  map[string]tracker.Entry
}

func newRecords() records {
	return records{
		map[string]tracker.Project{}, map[string]tracker.Task{}, map[string]tracker.Person{},
		map[string]tracker.Entry{},
	}
}

// add takes a page's records in the place of any with the same IDs.
func (r records) add(page *tracker.Records) {
	for _, project := range page.Projects {
		r.projects[project.ID] = project
	}
	for _, task := range page.Tasks {
		r.tasks[task.ID] = task
	}
	for _, person := range page.People {
		r.people[person.ID] = person
	}
	for _, entry := range page.Entries {
		r.entries[entry.ID] = entry
	}
}

func (r records) projectName(id string) string { return cmp.Or(r.projects[id].Name, "Project "+id) }

func (r records) personName(id string) string {
	if id == "" {
		return ""
	}
	return cmp.Or(r.people[id].Name, "User "+id)
}

// inOrder returns a map's values by their IDs, with numbers in their natural order.
func inOrder[T any](byID map[string]T) []T {
	ids := slices.SortedFunc(maps.Keys(byID), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	values := make([]T, len(ids))
	for i, id := range ids {
		values[i] = byID[id]
	}
	return values
}

// ids are some of a tracker's records.
type ids struct {
	Projects map[string]bool `json:"projects,omitempty"`
	Tasks    map[string]bool `json:"tasks,omitempty"`
	Entries  map[string]bool `json:"entries,omitempty"`
}

func newIDs() ids { return ids{map[string]bool{}, map[string]bool{}, map[string]bool{}} }

func (i ids) len() int { return len(i.Projects) + len(i.Tasks) + len(i.Entries) }

func (i ids) add(more ids) {
	maps.Copy(i.Projects, more.Projects)
	maps.Copy(i.Tasks, more.Tasks)
	maps.Copy(i.Entries, more.Entries)
}

// trackerCopy is what the history has from a tracker, in the tracker's terms.
type trackerCopy struct {
	records
	kept   ids // they no longer come, and stay all the same; a project stands for all that it holds
	homes  map[string]history.ProjectID
	stored map[string][]byte
}

// CopyPart is the stored form of one project's records. The part without a project has the other fields too.
type CopyPart struct {
	tracker.Records
	Kept  ids                          `json:"kept,omitzero"`
	Homes map[string]history.ProjectID `json:"homes,omitempty"`
}

func decodeCopy(stored map[string][]byte) (*trackerCopy, error) {
	t := &trackerCopy{records: newRecords(), kept: newIDs(), homes: map[string]history.ProjectID{}, stored: stored}
	for _, text := range stored {
		var p CopyPart
		if err := json.Unmarshal(text, &p); err != nil {
			return nil, err
		}
		t.add(&p.Records)
		t.kept.add(p.Kept)
		maps.Copy(t.homes, p.Homes)
	}
	return t, nil
}

// changedParts returns the parts that differ from the stored ones. One that is gone is nil.
func (t *trackerCopy) changedParts() map[string][]byte {
	parts := map[string]*CopyPart{
		"": {Records: tracker.Records{People: inOrder(t.people)}, Kept: t.kept, Homes: t.homes},
	}
	of := func(project string) *CopyPart {
		if parts[project] == nil {
			parts[project] = &CopyPart{}
		}
		return parts[project]
	}
	for _, project := range t.projects {
		of(project.ID).Projects = []tracker.Project{project}
	}
	for _, task := range inOrder(t.tasks) {
		p := of(task.Project)
		p.Tasks = append(p.Tasks, task)
	}
	for _, entry := range inOrder(t.entries) {
		p := of(entry.Project)
		p.Entries = append(p.Entries, entry)
	}
	changed := map[string][]byte{}
	for project := range t.stored {
		if parts[project] == nil {
			changed[project] = nil
		}
	}
	for project, p := range parts {
		if text := encode(*p); !bytes.Equal(text, t.stored[project]) {
			changed[project] = text
		}
	}
	return changed
}
