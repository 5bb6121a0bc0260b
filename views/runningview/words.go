// Package runningview draws how a running project stands, for an offer's page and a project's alike.
package runningview

import (
	"fmt"
	"math"

	"precedent/internal/app/running"
	"precedent/internal/history"
	"precedent/internal/words"
	"precedent/views/ui"
)

// URL returns the address at which a project's forecast is shown.
func URL(p *running.Project) string {
	if p.Offer != 0 {
		return ui.OfferURL(p.Offer, "/actuals")
	}
	return ui.ProjectURL(p.ID)
}

// Hours writes a sum with all the digits that its parts show, so that a column adds up.
func Hours(hours float64) string { return words.Recorded(history.HoursOf(hours)) }

func headline(p *running.Project) string {
	switch p.Standing() {
	case running.OverBudget:
		return "Over budget by " + Hours(p.Worked-p.Budget) + " already"
	case running.HeadingOver:
		return "Heading " + words.Hours(p.Overrun()) + " over budget"
	case running.NoForecast:
		return "No forecast"
	}
	if p.Worked == 0 {
		return "No hours worked yet"
	}
	return words.If(p.Standing() == running.WithinBudget, "Within budget", "Close to budget")
}

// reasons says in a few sentences why the forecast is what it is.
func reasons(p *running.Project) (sentences []string) {
	f := p.Forecast
	var unplanned, unmatched float64
	var unestimated, open, partly int
	for _, line := range p.Lines {
		switch {
		case line.Unmatched:
			unmatched += line.Worked.Value
		case !line.Planned.Positive():
			unplanned += line.Worked.Value
			if !line.Done && !line.Worked.Positive() {
				unestimated++
			}
		case !line.Done:
			open++
			if line.Worked.Positive() && line.Worked.Value < line.Planned.Value {
				partly++
			}
		}
	}
	add := func(when bool, format string, values ...any) {
		if when {
			sentences = append(sentences, fmt.Sprintf(format, values...))
		}
	}
	add(f.Earned > 0, "%s", paceSoFar(f.Earned, f.Spent))
	add(partly > 0 && f.Spent != f.Earned, "Open jobs that are still within their plan count as on plan.")
	add(open > 0, "What is left of the plan is counted at %s, %s%s.", timesPlan(f.Factor), grounds(p),
		words.If(f.Earned > 0, ", and jobs under way get something more for finishing off", ""))
	add(open == 0, "Every planned job is done.")
	add(unplanned > 0, "%s went into work that was not planned.", Hours(unplanned))
	add(unmatched > 0, "%s are on no job yet. Until they are, they count as planned work and are taken off "+
		"what is to come, which may hide an overrun.", Hours(unmatched))
	add(unestimated > 0, "The forecast has nothing for %s with neither an estimate nor hours.",
		words.Count(unestimated, "open job"))
	return sentences
}

func paceSoFar(earned, spent float64) string {
	if words.Percent(spent/earned) == "100%" {
		return "The " + Hours(spent) + " worked on planned jobs are within their plans."
	}
	return fmt.Sprintf("The work on planned jobs stands at %s against %s planned, which is %s %s.",
		Hours(spent), Hours(earned), words.Percent(math.Abs(spent/earned-1)), words.If(spent > earned, "over", "under"))
}

func timesPlan(factor float64) string {
	return words.If(words.Exact(factor) == "1", "its planned hours", words.Exact(factor)+" times its planned hours")
}

func grounds(p *running.Project) string {
	past := "what projects do in other firms"
	if n := p.Model.Projects; n > 0 {
		past = words.Count(n, "project") + " that you finished before this one began"
	}
	return "going by " + words.If(p.Forecast.Earned > 0, "that pace and by ", "") + past
}

// move says what the last week of work did to the forecast.
func move(p *running.Progress) string {
	m, rose := p.Move, p.Forecast.P50 > p.Move.From
	cause := Hours(m.LineWorked) + " were worked on it"
	switch {
	case m.LinePlanned:
		cause = "an addendum was ordered for it"
	case m.LineDone:
		cause = "it was finished"
	}
	since := fmt.Sprintf("Since %s the forecast has %s from %s.",
		words.Day(m.Since), words.If(rose, "risen", "fallen"), Hours(m.From))
	text := fmt.Sprintf("%s %s went from %s to %s, because %s.",
		since, words.Quoted(p.Lines[m.Line].Title), Hours(m.LineFrom), Hours(m.LineTo), cause)
	if p.Lines[m.Line].Unmatched {
		text = fmt.Sprintf("%s %s have arrived that are on no job yet.", since, Hours(m.LineWorked))
	}
	if others := p.Forecast.P50 - m.From - (m.LineTo - m.LineFrom); math.Abs(others) >= 0.005 {
		text += " The other jobs moved by " + words.Signed(others) + ", with their own hours and the pace."
	}
	return text
}
