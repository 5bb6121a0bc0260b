package offer

import "precedent/internal/history"

// Outcome is how a won offer turned out. The actual hours of its planned jobs are in the jobs.
type Outcome struct {
	Unplanned []Job        `json:"unplanned,omitempty"` // work that was booked but not offered
	Lesson    string       `json:"lesson,omitempty"`
	Finished  history.Date `json:"finished,omitempty"`
	// ProjectKey is the project's name in the firm's time tracker, and so its key in history.
	ProjectKey string `json:"project_key,omitempty"`
}
