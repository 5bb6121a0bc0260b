package business

import (
	"cmp"

	"precedent/internal/app/snapshot"
	"precedent/internal/history"
)

// Bias sets one lead's own estimates against the hours worked, in their finished projects that are evidence.
// Only jobs with both count: one without own hours may have been planned from a proposal, and paid for.
type Bias struct {
	*Figure
	Types   Chart
	figures figures
}

func biasOf(records *snapshot.Records, lead string, span Span) *Bias {
	all := figures{}
	b := &Bias{Figure: all.of(OwnEstimates, "own", "Your own estimates", ""), figures: all}
	types, fold := all.split(b.Figure, "job type"), history.Memo(history.Fold)
	for i := range records.Evidence {
		project := &records.Evidence[i]
		if lead == "" || fold(project.Lead) != lead || !span.has(project.Finished()) {
			continue
		}
		if project.UnpairedHours() > 0 { // they may belong to any of its estimates
			continue
		}
		whole := Row{Subject: &Subject{
			Project: project.ID, Title: project.Name(), Customer: project.Customer, Day: project.Finished(),
		}}
		for _, job := range project.Jobs {
			if job.Estimated.Positive() && job.Actual.Known && job.Caveat == history.NoCaveat {
				share := hoursOf(job.Estimated.Value, job.Actual.Value)
				whole.add(share)
				types.add(cmp.Or(job.Type, "No type"), Row{whole.Subject, share})
			}
		}
		if whole.Values != (Values{}) {
			b.add(whole)
		}
	}
	b.Types = types.chart()
	return b
}
