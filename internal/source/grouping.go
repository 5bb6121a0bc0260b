package source

import "cmp"

// Level is what is taken as a project, or as a job, in tickets and time entries.
type Level string

// The levels. With none, a tracker's project stays whole if it has the size of an offer, and a ticket is a job.
const (
	Automatic   Level = ""
	ByProject   Level = "project"
	ByEpic      Level = "epic"
	ByVersion   Level = "version"
	ByComponent Level = "component"
	ByQuarter   Level = "quarter"
	ByMonth     Level = "month"
	ByTicket    Level = "ticket"
	ByParent    Level = "parent"
	ByActivity  Level = "activity"
)

// The levels that projects and jobs can be taken at.
var (
	ProjectLevels = []Level{ByProject, ByEpic, ByVersion, ByComponent, ByQuarter, ByMonth}
	JobLevels     = []Level{ByTicket, ByParent, ByActivity}
)

// Grouping is the user's choice of what is a project and what is a job. It holds for a project until another is made.
type Grouping struct {
	Projects Level `json:"projects,omitempty"`
	Jobs     Level `json:"jobs,omitempty"`
}

// Or returns the grouping, with what it leaves open taken from another.
func (g Grouping) Or(fallback Grouping) Grouping {
	return Grouping{cmp.Or(g.Projects, fallback.Projects), cmp.Or(g.Jobs, fallback.Jobs)}
}
