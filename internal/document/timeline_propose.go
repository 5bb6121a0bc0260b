package document

import (
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/words"
)

// The rules of thumb behind a proposed timeline.
const (
	leastHours   = 40.0 // a smaller offer needs no timeline, unless it has a deadline
	hoursPerWeek = 30.0 // of one person on one project
	daysToOrder  = 7    // that the customer is left to decide
)

// longestPhaseName keeps a proposed phase within what a lead may type, since they edit the proposal as text.
const longestPhaseName = maxStepName - len("…: weeks 100-520")

// proposedWeeks is 0.6·√hours, since larger projects get larger teams: 4 weeks for 40 h, and 11 for 300 h.
// To meet a deadline it shrinks by up to a quarter, or to what one person needs, but never further.
func proposedWeeks(hours float64, today, deadline history.Date) int {
	usual := math.Ceil(0.6 * math.Sqrt(hours))
	least := math.Ceil(min(0.75*usual, hours/hoursPerWeek))
	if available := float64((deadline - today - daysToOrder) / 7); !deadline.IsZero() && available >= least {
		usual = min(usual, available)
	}
	return int(min(usual, maxWeeks))
}

// stage is a part of the work, before it has its weeks.
type stage struct {
	name       string
	hours      float64
	throughout bool // it is a percentage of other jobs, as project management is
}

// ProposeTimeline divides the weeks that a quote's hours take among its sections, or else among three usual phases.
func ProposeTimeline(q *price.Quote, language Language, today, deadline history.Date) Timeline {
	stages, hours := stagesOf(q)
	for _, variant := range q.Variants { // one timeline must hold for all
		if its, itsHours := stagesOf(variant.Quote); itsHours > hours {
			stages, hours = its, itsHours
		}
	}
	if hours == 0 || hours < leastHours && deadline.IsZero() {
		return nil
	}
	weeks := proposedWeeks(hours, today, deadline)
	if w := language.wording(); hours < leastHours {
		stages = []stage{{name: w.delivery, hours: 1}}
	} else if len(stages) < 2 || len(stages) > MaxSteps {
		stages = []stage{{name: w.planning, hours: 1}, {name: w.delivery, hours: 3}, {name: w.handover, hours: 1}}
	}
	var all, done float64
	for _, s := range stages {
		all += s.hours
	}
	timeline := make(Timeline, len(stages))
	for i, s := range stages {
		timeline[i] = Phase{Name: words.Shortened(s.name, longestPhaseName), FirstWeek: 1, LastWeek: weeks}
		if s.throughout {
			continue
		}
		// A phase follows the one before it, and shares a week with it if it is too short for its own.
		before := int(math.Round(done / all * float64(weeks)))
		done += s.hours
		timeline[i].LastWeek = max(1, int(math.Round(done/all*float64(weeks))))
		timeline[i].FirstWeek = min(before+1, timeline[i].LastWeek)
	}
	return timeline
}

// stagesOf returns the sections that have work in them, and the hours of the whole quote.
func stagesOf(q *price.Quote) (stages []stage, hours float64) {
	section := &stage{}
	for i := range q.Lines {
		line := &q.Lines[i]
		if line.Kind == offer.Section {
			stages = append(stages, stage{name: line.Title})
			section = &stages[len(stages)-1]
		}
		if !line.Counted() || !line.Planned.IsPositive() {
			continue
		}
		planned := line.Planned.Add(line.Reserve).InexactFloat64()
		hours += planned
		if line.Kind != offer.Percentage {
			section.hours += planned
		}
		section.throughout = section.hours == 0
	}
	return slices.DeleteFunc(stages, func(s stage) bool { return s.name == "" || s.hours == 0 && !s.throughout }), hours
}

// OrderBy returns the last day on which an order lets the timeline meet the customer's deadline. It is unknown
// if there is no such day from the offer's date on.
func (o *Offer) OrderBy() history.Date {
	if o.Deadline.IsZero() || len(o.Timeline) == 0 || o.Timeline.End(o.Date) > o.Deadline {
		return 0
	}
	return o.Deadline - history.Date(7*o.Timeline.Weeks())
}
