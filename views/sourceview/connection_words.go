package sourceview

import (
	"fmt"
	"slices"

	"precedent/internal/app/connections"
	"precedent/internal/source"
	"precedent/internal/words"
	"precedent/views/ui"
)

// ConnectionsURL is the address of the list of connections.
const ConnectionsURL = "/settings/connections"

// ConnectionURL returns the address of a connection's page, followed by rest.
func ConnectionURL(id source.ConnectionID, rest string) string {
	return fmt.Sprintf("%s/%d%s", ConnectionsURL, id, rest)
}

func connectionState(c *connections.Connection) (ui.Tone, string) {
	switch {
	case c.Failure != "":
		return ui.Bad, "Not working"
	case c.Waits() != "":
		return ui.Warn, "Waits for an admin"
	case !c.Counts():
		return ui.Plain, "Not loaded yet"
	}
	return ui.Good, "Working"
}

func lastWorked(c *connections.Connection) string {
	if !c.Counts() {
		return "Nothing from it counts yet."
	}
	return "It last worked on " + words.DayAndTime(c.Worked) + "."
}

// connectionTrouble says why a connection is not up to date, or is empty.
func connectionTrouble(c *connections.Connection) string {
	if c.Failure != "" {
		return "The try on " + words.DayAndTime(c.Tried) + " failed. " + c.Failure
	}
	return c.Waits().Sentence()
}

// whatComesNext is empty for a connection that only an admin can move on.
func whatComesNext(c *connections.Connection) string {
	switch {
	case c.Waits() != "":
		return ""
	case c.Pass != nil && c.Pass.Records > 0:
		return fmt.Sprintf("A reading that began on %s has %s so far, and goes on from there.",
			words.DayAndTime(c.Pass.Begun), words.Count(c.Pass.Records, "record"))
	case c.Counts() && c.Due.After(c.Tried):
		return "It is read next on " + words.DayAndTime(c.Due) + "."
	}
	return ""
}

// someOf lists the first few names, and counts the others.
func someOf(names []string) string {
	const most = 8
	if more := len(names) - most; more > 1 {
		names = append(slices.Clone(names[:most]), words.Number(more)+" more")
	}
	return words.Series(names)
}

func timeEntries(share connections.Share) string {
	return fmt.Sprintf("%s time %s with %s",
		words.Number(share.Entries), words.If(share.Entries == 1, "entry", "entries"), importSum(share.Hours))
}

// keptSentences say what stays in the history although it no longer comes.
func keptSentences(came connections.Came) (sentences []string) {
	if projects := came.KeptProjects; len(projects) > 0 {
		sentences = append(sentences, fmt.Sprintf("The history keeps %s that the tracker no longer lists: %s.",
			words.Count(len(projects), "project"), someOf(projects)))
	}
	if len(came.KeptPeople) > 0 {
		sentences = append(sentences, fmt.Sprintf("The history keeps %s that the token no longer sees, booked by %s.",
			timeEntries(connections.Sum(came.KeptPeople)), someOf(connections.Names(came.KeptPeople))))
	}
	return sentences
}
