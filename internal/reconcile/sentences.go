package reconcile

import (
	"cmp"
	"fmt"
	"math"

	"precedent/internal/history"
	"precedent/internal/words"
)

func hoursText(hours float64) string { return words.Recorded(history.HoursOf(hours)) }

// Remarks explain, in whole sentences, where the history's hours change by something else than the files' rows do.
func (imported *Imported) Remarks() (remarks []string) {
	const mostRenamed = 5
	for _, renamed := range imported.Renamed[:min(len(imported.Renamed), mostRenamed)] {
		remarks = append(remarks, fmt.Sprintf("%s is now called %s.", renamed.From, renamed.To))
	}
	if more := len(imported.Renamed) - mostRenamed; more > 0 {
		remarks = append(remarks, words.Count(more, "more project")+" got a new name.")
	}
	if named := imported.NamedAfterFile; len(named) > 0 {
		remarks = append(remarks, fmt.Sprintf(
			"Several files have a worksheet %s, so such projects are named after their files, as %s is.",
			named[0].From, named[0].To))
	}
	for _, kept := range imported.KeptDays {
		remarks = append(remarks, fmt.Sprintf(
			"The history keeps %s with %s on %s, a day that the file does not reach. "+
				"If that time was deleted, undo the earlier import.",
			words.Count(kept.Entries, "booking"), hoursText(kept.Hours), words.Day(kept.Day)))
	}
	if imported.Reverts {
		remarks = append(remarks, "This was imported before. Importing it again takes back what later files changed.")
	}
	brought := imported.Added.Actual + imported.Changed.Actual - imported.Removed.Actual
	switch once := math.Round((brought-imported.After.Actual+imported.Before.Actual)*100) / 100; {
	case imported.Reread:
		remarks = append(remarks,
			"A file was imported before with other settings. This reading takes the place of that one.")
	case imported.Recounted > 0:
		remarks = append(remarks, fmt.Sprintf("It also counts %s anew that an earlier release had counted otherwise.",
			words.Count(imported.Recounted, "project")))
	case once > 0:
		remarks = append(remarks,
			hoursText(once)+" of these actual hours count once, since other rows report the same work.")
	case once < 0:
		remarks = append(remarks,
			hoursText(-once)+" that leave these files still count, since other rows report the same work.")
	}
	return remarks
}

// String says what becomes of the row.
func (e Example) String() string {
	name := func(p Place) string {
		return words.Quoted(cmp.Or(p.Job, history.OtherWork)) + " in " + words.Quoted(p.Project)
	}
	text := words.Join(name(e.Before), e.Person, words.If(e.Day.IsZero(), "", words.Day(e.Day))) + ": " +
		e.Before.figures()
	if e.After == (Place{}) {
		return text
	}
	if e.After.figures() != e.Before.figures() {
		text += " becomes " + e.After.figures()
	}
	if name(e.After) != name(e.Before) {
		text += ", now under " + name(e.After)
	}
	if e.NewDay != e.Day && !e.NewDay.IsZero() {
		text += ", now on " + words.Day(e.NewDay)
	}
	return text
}

func (p Place) figures() string {
	switch {
	case !p.Estimated.Known:
		return words.Recorded(p.Actual)
	case !p.Actual.Known:
		return words.Recorded(p.Estimated) + " estimated"
	}
	return words.Recorded(p.Actual) + " on an estimate of " + words.Recorded(p.Estimated)
}

// String says which source gives the project's hours.
func (j Joining) String() string {
	text := words.Quoted(j.Name) + words.If(j.Customer != "", " for "+j.Customer, "")
	switch {
	case j.HoursFrom == "":
		return text + " has no actual hours yet."
	case j.Uncounted == 0:
		return fmt.Sprintf("%s takes its %s from %s.", text, hoursText(j.Actual), j.HoursFrom)
	}
	return fmt.Sprintf("%s takes its %s from %s. The %s in %s are the same work.",
		text, hoursText(j.Actual), j.HoursFrom, hoursText(j.Uncounted), j.SameWorkIn)
}
