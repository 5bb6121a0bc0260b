package tracker

import (
	"math"
	"slices"

	"precedent/internal/history"
)

// Records are what a tracker has, in the same terms for all tools. They are stored as JSON.
type Records struct {
	Projects []Project `json:"projects,omitempty"`
	Tasks    []Task    `json:"tasks,omitempty"`
	People   []Person  `json:"people,omitempty"`
	Entries  []Entry   `json:"entries,omitempty"`
}

// Project is a tracker's project.
type Project struct {
	ID       string        `json:"id"`
	Code     string        `json:"code,omitempty"`
	Name     string        `json:"name"`
	Customer string        `json:"customer,omitempty"`
	Group    string        `json:"group,omitempty"` // see Tool.Groups
	Lead     string        `json:"lead,omitempty"`
	Size     history.Hours `json:"size,omitzero"`
	Closed   bool          `json:"closed,omitempty"`
	// OtherBudgets says that its tasks' budgets are money or recur, so that they are no estimates.
	OtherBudgets bool `json:"other_budgets,omitempty"`
}

// Task is a ticket, or an activity that hours are booked on.
type Task struct {
	ID        string        `json:"id"`
	Project   string        `json:"project,omitempty"` // empty for an activity of all projects
	Key       string        `json:"key,omitempty"`     // what people call it, if not by its ID
	Title     string        `json:"title"`
	Type      string        `json:"type,omitempty"`
	Assignee  string        `json:"assignee,omitempty"`
	Parent    string        `json:"parent,omitempty"`
	Version   string        `json:"version,omitempty"`
	Component string        `json:"component,omitempty"`
	Created   history.Date  `json:"created,omitzero"`
	Updated   history.Date  `json:"updated,omitzero"`
	Finished  history.Date  `json:"finished,omitzero"`
	Done      bool          `json:"done,omitempty"`
	Estimated history.Hours `json:"estimated,omitzero"` // its own, without its children's
	Spent     history.Hours `json:"spent,omitzero"`     // only if that includes entries that the token may not see
	// Withheld says that the reply left the estimate out, which is not to say that there is none.
	Withheld bool `json:"withheld,omitempty"`
}

// Person is someone who books hours.
type Person struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Entry is a time entry.
type Entry struct {
	ID       string       `json:"id"`
	Project  string       `json:"project"`
	Task     string       `json:"task,omitempty"`
	Person   string       `json:"person,omitempty"`
	Activity string       `json:"activity,omitempty"`
	Day      history.Date `json:"day"`
	Start    string       `json:"start,omitempty"` // as "9:05"
	Hours    float64      `json:"hours"`
	Running  bool         `json:"running,omitempty"` // its timer is, so its hours are not final
}

// Len returns how many records there are.
func (r *Records) Len() int { return len(r.Projects) + len(r.Tasks) + len(r.People) + len(r.Entries) }

// book adds an entry, and the person who booked it unless the page has them.
func (r *Records) book(entry Entry, by Person) {
	entry.Person = by.ID
	r.Entries = append(r.Entries, entry)
	if by.Name != "" && !slices.Contains(r.People, by) {
		r.People = append(r.People, by)
	}
}

// sound reports whether every record can be kept by its ID, and its hours can be summed.
func (r *Records) sound() bool {
	const mostHours = 1e7
	wild := func(hours ...float64) bool {
		return slices.ContainsFunc(hours, func(h float64) bool { return math.Abs(h) > mostHours })
	}
	return !slices.ContainsFunc(r.Projects, func(p Project) bool { return p.ID == "" || wild(p.Size.Value) }) &&
		!slices.ContainsFunc(r.Tasks, func(t Task) bool {
			return t.ID == "" || wild(t.Estimated.Value, t.Spent.Value)
		}) &&
		!slices.ContainsFunc(r.Entries, func(e Entry) bool {
			return e.ID == "" || e.Project == "" || e.Day <= 0 || wild(e.Hours)
		})
}
