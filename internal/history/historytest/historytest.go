// Package historytest helps tests to make up and to compare histories.
package historytest

import (
	"fmt"
	"strings"

	"precedent/internal/history"
)

// ProjectID returns an ID for a made-up project, by its key.
func ProjectID(key string) history.ProjectID {
	return history.ProjectID((&history.Project{Key: key}).Lot())
}

// JobID returns an ID for a made-up job, by its project's key and its own name.
func JobID(key, name string) history.JobID { return history.JobID(ProjectID(key + "\x00" + name)) }

// Outline writes projects as "key: title estimated/actual, …; key: …". A running job has a * after it,
// an unpaired one a ?, and what a closed offer has left a ~.
func Outline(projects []history.Project) string {
	figure := func(hours history.Hours) string {
		if !hours.Known {
			return "-"
		}
		return fmt.Sprintf("%.6g", hours.Value)
	}
	marks := map[history.Caveat]string{history.Unpaired: "?", history.Remainder: "~"}
	var lines []string
	for _, p := range projects {
		var jobs []string
		for _, job := range p.Jobs {
			text := fmt.Sprintf("%s %s/%s%s", job.Title, figure(job.Estimated), figure(job.Actual), marks[job.Caveat])
			if job.Finished.IsZero() {
				text += "*"
			}
			jobs = append(jobs, text)
		}
		lines = append(lines, p.Key+": "+strings.Join(jobs, ", "))
	}
	return strings.Join(lines, "; ")
}
