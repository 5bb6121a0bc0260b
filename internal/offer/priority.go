package offer

import (
	"slices"

	"precedent/internal/fault"
)

// Priority is how much the customer needs a line. It is never printed. Its values are stored.
type Priority string

// The priorities. A line may also have none: see Job.Need.
const (
	Must   Priority = "must"   // they asked for it, so nothing is proposed to be taken from it
	Should Priority = "should" // such projects usually have it
	Could  Priority = "could"  // it is nice to have
)

// Priorities lists the priorities, highest first.
var Priorities = []Priority{Must, Should, Could}

// Label names the priority in a lead's words.
func (p Priority) Label() string {
	switch p {
	case Must:
		return "Must"
	case Could:
		return "Could"
	default:
		return "Should"
	}
}

// Need returns the line's priority. Unless one is stated, an option is a could and any other line a should.
func (j *Job) Need() Priority {
	switch {
	case j.Priority != "":
		return j.Priority
	case j.Optional:
		return Could
	}
	return Should
}

// SetPriority states the line's priority, or leaves it unstated.
func (j *Job) SetPriority(priority Priority) error {
	if priority != "" && !slices.Contains(Priorities, priority) {
		return fault.New(fault.Invalid, "A line is a must, a should or a could.")
	}
	j.Priority = priority
	return nil
}
