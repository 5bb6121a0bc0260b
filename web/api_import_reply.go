package web

import (
	"fmt"

	"precedent/internal/app/sources"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/offer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
)

type importReply struct {
	Import      source.ImportID  `json:"import"`
	Read        history.Totals   `json:"read"`
	AddedJobs   int              `json:"added_jobs"`
	ChangedJobs int              `json:"changed_jobs"`
	Rows        importedRows     `json:"rows"`
	Skipped     skippedRows      `json:"skipped"`
	Running     []runningProject `json:"running"`
	Notes       []string         `json:"notes"`
}

type importedRows struct {
	Added   rowCount `json:"added"`
	Changed rowCount `json:"changed"`
	Moved   rowCount `json:"moved"`
	Removed rowCount `json:"removed"`
}

type rowCount struct {
	Count     int     `json:"count"`
	Estimated float64 `json:"estimated_hours"`
	Actual    float64 `json:"actual_hours"`
}

type skippedRows struct {
	Count int          `json:"count"`
	Bad   int          `json:"bad"`
	Rows  []skippedRow `json:"rows"`
}

type skippedRow struct {
	Sheet  string `json:"sheet"`
	Line   int    `json:"line"`
	Bad    bool   `json:"bad"`
	Reason string `json:"reason"`
}

type runningProject struct {
	Project  string `json:"project"`
	Title    string `json:"title"`
	Customer string `json:"customer"`
	Jobs     int    `json:"jobs"`
	OpenJobs int    `json:"open_jobs"`
}

func importReplyOf(result *sources.ImportResult) importReply {
	reply := importReply{
		Import: result.ID, Read: result.Read, AddedJobs: result.NewJobs, ChangedJobs: result.ChangedJobs,
		Rows: importedRows{
			Added: rowsOf(result.Added), Changed: rowsOf(result.Changed), Moved: rowsOf(result.Moved),
			Removed: rowsOf(result.Removed),
		},
		Skipped: skippedRows{Rows: []skippedRow{}}, Running: []runningProject{}, Notes: []string{},
	}
	reply.Read.Estimated, reply.Read.Actual = rounded(result.Read.Estimated), rounded(result.Read.Actual)
	for _, project := range result.Running {
		reply.Running = append(reply.Running, runningProject{
			Project: project.Key, Title: project.Name, Customer: project.Customer,
			Jobs: project.Jobs, OpenJobs: project.Open,
		})
	}
	for _, report := range result.Readings[0].Sheets {
		reply.addSheet(report)
	}
	return reply
}

func (r *importReply) addSheet(report *importer.Report) {
	if report.Fault != "" {
		r.Notes = append(r.Notes, fmt.Sprintf("The sheet %q was passed over: %s.", report.Sheet, report.Fault))
		return
	}
	r.Notes = append(r.Notes, report.Notes...)
	r.Skipped.Count += report.Bad.Count + report.Skipped.Count
	r.Skipped.Bad += report.Bad.Count
	list := func(listed importer.Listed, bad bool) {
		for _, remark := range listed.First {
			r.Skipped.Rows = append(r.Skipped.Rows, skippedRow{report.Sheet, remark.Line, bad, remark.Text})
		}
	}
	list(report.Bad, true)
	list(report.Skipped, false)
}

func rowsOf(effect reconcile.Effect) rowCount {
	return rowCount{effect.Rows, rounded(effect.Estimated), rounded(effect.Actual)}
}

// rounded adds 0 since JSON would show a difference that rounds to nothing as -0.
func rounded(hours float64) float64 { return offer.RoundHours(hours) + 0 }
