package offer

import (
	"strings"
	"unicode/utf8"

	"precedent/internal/fault"
	"precedent/internal/words"
)

// The limits of one offer, each far above real use.
const (
	MaxJobs       = 500
	MaxAttributes = 10_000 // as many as an import has columns, so that any project can be asked about
	MaxName       = 500    // characters in a title or name
	MaxText       = 5_000  // characters in a job's text or note
	MaxBriefing   = 50_000 // characters
	MaxHours      = 1_000_000
)

// Check refuses an offer that is past a limit.
func (o *Offer) Check() error {
	if len(o.Jobs) > MaxJobs {
		return fault.New(fault.TooLarge, "An offer holds at most %d jobs.", MaxJobs)
	}
	if len(o.Attributes) > MaxAttributes {
		return fault.New(fault.TooLarge, "An offer holds at most %s attributes.", words.Number(MaxAttributes))
	}
	var check LengthCheck
	check.Text("A title or name", MaxName, o.Title, o.Customer, o.Contact, o.Lead)
	check.Text("The briefing", MaxBriefing, o.Briefing)
	check.Text("The task, or what is not included,", MaxText, o.Task, o.NotIncluded)
	check.Text("A variant's name", MaxVariantName, o.Variants.Names[:]...)
	check.Text("The lesson", MaxName, o.Outcome.Lesson)
	check.Text("The project key", MaxName, o.Outcome.ProjectKey)
	check.Text("A job's title or type", MaxName, o.Dismissed...)
	check.Text("A request", MaxName, o.IgnoredRequests...)
	for _, attribute := range o.Attributes {
		check.Text("An attribute", MaxName, attribute.Name, attribute.Value)
	}
	for _, jobs := range [][]Job{o.Jobs, o.Outcome.Unplanned} {
		for i := range jobs {
			check.Text("A job's title or type", MaxName, jobs[i].Title, jobs[i].Type)
			check.Text("A job's text or note", MaxText, jobs[i].Text, jobs[i].Note, jobs[i].Drafted.Sentence)
		}
	}
	return check.Err
}

// CheckRoomForUnplanned refuses one more unplanned job past the limit. It is no part of Check: the jobs of an addendum
// that is taken back become unplanned whatever their number, and the project must still be closed.
func (o *Offer) CheckRoomForUnplanned() error {
	if len(o.Outcome.Unplanned) >= MaxJobs {
		return fault.New(fault.TooLarge, "A project holds at most %d unplanned jobs.", MaxJobs)
	}
	return nil
}

// LengthCheck keeps the first complaint about a text that is too long.
type LengthCheck struct{ Err error }

// Text checks texts against a limit in characters; what names them in the message.
func (c *LengthCheck) Text(what string, limit int, texts ...string) {
	for _, text := range texts {
		if c.Err == nil && len(text) > limit && utf8.RuneCountInString(text) > limit {
			c.Err = fault.New(fault.TooLarge, "%s may have at most %s characters.", what, words.Number(limit))
		}
	}
}

// TidyText trims a text of several lines, and makes its line breaks alike.
func TidyText(typed string) string { return strings.TrimSpace(lineBreaks.Replace(typed)) }

// TidyBriefing also makes its spaces alike, since mail programs scatter non-breaking ones.
func TidyBriefing(typed string) string { return TidyText(fixedSpaces.Replace(typed)) }

var (
	lineBreaks  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	fixedSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ")
)
