package history

import "cmp"

// Aliases hold what merged projects and jobs count as. Links keep the IDs that they were made with,
// so that a merge can be undone, and are followed through these.
type Aliases struct {
	Projects map[ProjectID]ProjectID
	Jobs     map[JobID]JobID
}

// Project returns the project that an ID stands for.
func (a Aliases) Project(id ProjectID) ProjectID { return cmp.Or(a.Projects[id], id) }

// Job returns the job that an ID stands for.
func (a Aliases) Job(id JobID) JobID { return cmp.Or(a.Jobs[id], id) }

// Members returns a project with all that count as it.
func (a Aliases) Members(id ProjectID) []ProjectID {
	members := []ProjectID{id}
	for member, root := range a.Projects {
		if root == id {
			members = append(members, member)
		}
	}
	return members
}

// PastJob points to one job in history or, if Job is 0, to a whole project.
type PastJob struct {
	Project ProjectID `json:"project"`
	Job     JobID     `json:"job"`
}

// PastJob returns what a past job counts as.
func (a Aliases) PastJob(past PastJob) PastJob {
	return PastJob{a.Project(past.Project), a.Job(past.Job)}
}
