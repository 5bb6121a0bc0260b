// Package historyview draws past projects and customers, and the rules that curate them.
package historyview

import (
	"fmt"
	"slices"

	apphistory "precedent/internal/app/history"
	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/search"
	"precedent/internal/words"
	"precedent/views/ui"
)

var historyTabs = []ui.Tab{
	{Label: "Projects", URL: "/history"},
	{Label: "Customers", URL: "/customers"},
	{Label: "Cross-booked", URL: "/history/cross-booked"},
	{Label: "Left out", URL: "/history/left-out"},
	{Label: "Pairs", URL: ui.PairsURL},
	{Label: "Spellings", URL: "/history/spellings"},
	{Label: "Changes", URL: "/history/changes"},
}

func historySummary(records *snapshot.Records) string {
	if len(records.Projects) == 0 {
		return "Your firm's past projects, from which every proposal is worked out."
	}
	return fmt.Sprintf("%s. Proposals learn from %s of them.",
		words.Count(len(records.Projects), "project"), words.Number(len(records.Evidence)))
}

func historyFoundCount(found *apphistory.Found) string {
	switch count := words.Count(found.Total, "project"); {
	case found.Partial:
		return "At least " + count + ". Type more to see them all."
	case found.Guessed:
		return count + " with a similar spelling"
	case found.Widened:
		return count + ", the later ones with a similar spelling"
	default:
		return count
	}
}

// historyMatches returns what else of a project the query matched, for the line below its title:
// up to three jobs or, if nothing on show matched, its other facts.
func historyMatches(results *search.Results, project *history.Project) []string {
	var titles []string
	facts := []string{project.Key, project.Contact, project.Lesson}
	for _, attribute := range project.Attributes {
		facts = append(facts, attribute.Value)
	}
	for _, job := range project.Jobs {
		titles, facts = append(titles, job.Title), append(facts, job.Type)
	}
	if !results.Matches(project.Name() + " " + project.Customer + " " + project.Lead) {
		titles = append(titles, facts...)
	}
	var matches []string
	for _, text := range titles {
		if len(matches) < 3 && !slices.Contains(matches, text) && results.Matches(text) {
			matches = append(matches, text)
		}
	}
	return matches
}

var historyCauses = map[curation.Cause]string{
	curation.Running:     "Running",
	curation.Excluded:    "Excluded",
	curation.Retired:     "Retired",
	curation.CrossBooked: "Cross-booked",
	curation.NoJobs:      "No jobs left",
}

// historyRatio writes how actual hours compare with an estimate.
// Past a few hundred percent, a factor is easier to read.
func historyRatio(ratio float64) string {
	if ratio >= curation.SuspectFactor {
		return "×" + words.About(ratio)
	}
	return words.Change(ratio)
}

// historyNotable is the overrun from which a figure is coloured.
const historyNotable = 1.1

// historyScale fits the bars of estimated and actual hours.
func historyScale[T any](items []T, hours func(T) (estimated, actual float64)) ui.Scale {
	var scale ui.Scale
	for _, item := range items {
		estimated, actual := hours(item)
		scale.High = max(scale.High, estimated, actual)
	}
	return scale
}

// historyVerdict says in a sentence how a customer's projects went, against the whole firm's.
func historyVerdict(customer, firm curation.Tally) string {
	text := fmt.Sprintf(
		"For every 100 hours estimated, this customer's projects took %s. Across the firm they took %s.",
		words.Fixed(100*customer.Ratio(), 0), words.Fixed(100*firm.Ratio(), 0))
	if customer.Count < 5 {
		text += " So few projects say little about the next one."
	}
	return text
}
