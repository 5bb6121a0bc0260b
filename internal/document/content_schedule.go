package document

import (
	"fmt"

	"precedent/internal/words"
)

// Bar is a phase as a chart shows it.
type Bar struct {
	Name, Period string
	From, To     float64 // as shares of the whole timeline
}

func (c *Content) timeline() Part {
	o, w := c.offer, c.words
	part := Part{Heading: w.timeline}
	weeks := float64(o.Timeline.Weeks())
	first, last := o.Timeline.Days()
	days := float64(last - first + 1)
	for _, phase := range o.Timeline {
		bar := Bar{Name: phase.Name, Period: w.period(phase)}
		if weeks > 0 {
			bar.From, bar.To = float64(phase.FirstWeek-1)/weeks, float64(phase.LastWeek)/weeks
		} else {
			bar.From, bar.To = float64(phase.FirstDay-first)/days, float64(phase.LastDay-first+1)/days
		}
		part.Bars = append(part.Bars, bar)
	}
	part.Note = join(" ", words.If(weeks > 0, w.weeksNote, ""), words.If(c.sideBySide(), w.everyVariant, ""))
	switch orderBy, deadline := o.OrderBy(), w.writeDay(o.Deadline); {
	case orderBy.IsZero():
	case weeks > 0 && orderBy < o.ValidUntil:
		part.Note = join(" ", part.Note, fmt.Sprintf(w.orderBy, deadline, w.writeDay(orderBy)))
	default:
		part.Note = join(" ", part.Note, fmt.Sprintf(w.meetsDeadline, deadline))
	}
	return part
}

func (w *wording) period(phase Phase) string {
	switch {
	case phase.FirstWeek != phase.LastWeek:
		return fmt.Sprintf(w.weeks, phase.FirstWeek, phase.LastWeek)
	case phase.FirstWeek > 0:
		return fmt.Sprintf(w.week, phase.FirstWeek)
	case phase.FirstDay != phase.LastDay:
		return w.writeDay(phase.FirstDay) + " – " + w.writeDay(phase.LastDay)
	}
	return w.writeDay(phase.FirstDay)
}

func (c *Content) payment() Part {
	steps, variants := c.offer.Payment, c.offer.Variants()
	if len(steps) == 0 {
		return Part{}
	}
	table := &Table{Title: c.words.due, Heads: c.amountHeads(), Even: c.sideBySide(), Rows: make([]Row, len(steps))}
	for i, step := range steps {
		table.Rows[i].Title = c.percent(step.Percent) + " " + step.When
	}
	hasOptions := false
	for _, variant := range variants {
		for i, amount := range Instalments(steps, variant.Quote) {
			table.Rows[i].Figures = append(table.Rows[i].Figures, c.amount(amount))
		}
		hasOptions = hasOptions || len(variant.Quote.Options()) > 0
	}
	part := Part{Heading: c.words.payment, Table: table}
	if c.offer.Quote.Terms.VAT.IsPositive() {
		part.Note = fmt.Sprintf(c.words.withVAT, c.currency())
	}
	if hasOptions {
		part.Note = join(" ", part.Note, c.words.optionsDue)
	}
	return part
}
