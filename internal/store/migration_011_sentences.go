package store

import (
	"regexp"
	"strings"
	"sync"

	"precedent/internal/offer"
)

// format1Event is what a sentence of the first format's log tells. The values are nil where it does not.
type format1Event struct {
	action        offer.Action
	job           string // its title at the time
	field         offer.FieldName
	before, after *string
}

// freesTitle reports whether a job may have given up its title in this event.
func (e format1Event) freesTitle() bool {
	renamed := e.field == offer.FieldTitle && e.action == offer.ActionSet && e.job != ""
	removed := e.action == offer.ActionRemoveJob || e.action == offer.ActionRemoveUnplanned
	return renamed || removed || e.action == offer.ActionUndo
}

type format1Sentence struct {
	pattern *regexp.Regexp
	event   format1Event
}

// format1Sentences lists every sentence of the first format's log. In a pattern, JOB is a job's quoted title,
// and VALUE the value after the change. The first that matches counts.
var format1Sentences = sync.OnceValue(func() []format1Sentence {
	var sentences []format1Sentence
	placeholders := strings.NewReplacer("JOB", `“(?P<job>.*?)”`, "VALUE", `(?P<value>.*)`)
	add := func(pattern string, event format1Event) {
		compiled := regexp.MustCompile("^(?:" + placeholders.Replace(pattern) + ")$")
		sentences = append(sentences, format1Sentence{compiled, event})
	}
	did := func(pattern string, action offer.Action) { add(pattern, format1Event{action: action}) }
	set := func(pattern string, field offer.FieldName, after *string) {
		add(pattern, format1Event{action: offer.ActionSet, field: field, after: after})
	}
	switched := func(on, off string, field offer.FieldName) {
		add(on, format1Event{action: offer.ActionSet, field: field, before: new(""), after: new("on")})
		add(off, format1Event{action: offer.ActionSet, field: field, before: new("on"), after: new("")})
	}
	moved := func(pattern string, action offer.Action, from, to offer.Status) {
		before, after := string(from), string(to)
		add(pattern, format1Event{action: action, field: offer.FieldStatus, before: &before, after: &after})
	}
	typed := func(label string, field offer.FieldName) {
		set("Set "+label+" to “VALUE”", field, nil)
		set("Cleared "+label, field, new(""))
	}
	// The log dropped the line breaks of longer texts, so it does not have their values.
	written := func(label string, field offer.FieldName) {
		set("Set "+label+" to “.*”", field, nil)
		set("Cleared "+label, field, new(""))
	}

	did("Undid: .*", offer.ActionUndo)
	did("Started the offer.*|Created the offer|Saved “.*” as a template", offer.ActionCreate)
	did("Deleted the offer", offer.ActionDelete)
	did("Restored the offer", offer.ActionRestore)
	did("Added JOB|Added [0-9,]+ jobs", offer.ActionAddJob)
	did("Removed JOB", offer.ActionRemoveJob)
	add("Moved JOB to line VALUE", format1Event{action: offer.ActionMoveJob, field: offer.FieldLine})
	add("Accepted (?P<hours>[0-9,.]+)\u00a0h for JOB",
		format1Event{action: offer.ActionAcceptProposal, field: offer.FieldPlanned})
	did("Accepted [0-9,]+ proposals?", offer.ActionAcceptProposal)
	did("Ignored the proposal for JOB", offer.ActionIgnoreProposal)
	did("Reopened the proposal for JOB", offer.ActionUndecide)
	did("Added the forgotten job JOB", offer.ActionAddForgotten)
	did("Ignored the forgotten job “.*”", offer.ActionIgnoreForgotten)
	did("Restored the forgotten job “.*”", offer.ActionRestoreForgotten)
	did("Ignored “.*”", offer.ActionIgnorePast)
	did("Restored “.*”", offer.ActionRestorePast)
	did("Marked as similar “.*”", offer.ActionMarkSimilar)
	did("Took the mark off “.*”", offer.ActionUnmarkSimilar)
	did("Asked for changes(: “.*”)?", offer.ActionAskChanges)
	did("Asked .* for a review", offer.ActionAskReview)
	did("Withdrew the request to .*", offer.ActionWithdrawReview)
	did("Approved the offer.*", offer.ActionApprove)
	did("Commented on (the offer|JOB)", offer.ActionComment)
	did("Added the unplanned job JOB", offer.ActionAddUnplanned)
	did("Removed the unplanned job .*", offer.ActionRemoveUnplanned)
	did("Took .* from the time entries of “.*”", offer.ActionBook)

	moved("Sent revision .*", offer.ActionSend, offer.Draft, offer.Sent)
	moved("Began a new revision", offer.ActionRevise, offer.Sent, offer.Draft)
	moved("Marked the offer as won.*", offer.ActionWin, offer.Sent, offer.Won)
	moved("Marked the offer as lost", offer.ActionLose, offer.Sent, offer.Lost)
	moved("Went back to the revision that was sent", offer.ActionRevert, offer.Draft, offer.Sent)
	moved("Took back that the offer was won", offer.ActionRevert, offer.Won, offer.Sent)
	moved("Took back that the offer was lost", offer.ActionRevert, offer.Lost, offer.Sent)
	moved("Closed the project at .*", offer.ActionClose, offer.Won, offer.Closed)
	moved("Reopened the project", offer.ActionReopen, offer.Closed, offer.Won)

	typed("the title( of JOB)?", offer.FieldTitle)
	typed("the customer", offer.FieldCustomer)
	typed("the contact", offer.FieldContact)
	typed("the lead", offer.FieldLead)
	typed("“(?P<attribute>.*?)”", "")
	typed("the reserve's hours", offer.FieldReserveHours)
	typed("the lesson", offer.FieldLesson)
	typed("the last day of work", offer.FieldFinished)
	typed("the type of JOB", offer.FieldType)
	typed("own hours of JOB", offer.FieldOwn)
	typed("planned hours of JOB", offer.FieldPlanned)
	typed("actual hours of JOB", offer.FieldActual)
	typed("the percentage of JOB", offer.FieldPercent)
	typed("the amount of JOB", offer.FieldAmount)
	typed("the discount", offer.FieldDiscount)
	typed("the VAT rate", offer.FieldVAT)
	typed("the budget", offer.FieldBudget)
	typed("the days of validity", offer.FieldValidDays)
	written("the briefing", offer.FieldBriefing)
	written("the customer text of JOB", offer.FieldText)
	written("the internal note of JOB", offer.FieldNote)
	written("the address", offer.FieldAddress)
	written("the introduction", offer.FieldIntroduction)
	written("the terms", offer.FieldTerms)
	set("Set the size to (?P<hours>[0-9,.]+)\u00a0h", offer.FieldSize, nil)
	set("Made the size automatic", offer.FieldSize, new(""))
	set("Set the reserve to be VALUE% sure", offer.FieldConfidence, nil)
	set("Set the reserve to “.*”", offer.FieldReserve, nil)
	set("Set the kind of JOB to “.*”", offer.FieldKind, nil)
	set("Set the language to .*", offer.FieldLanguage, nil)
	switched("Made JOB optional", "Made JOB part of the total", offer.FieldOptional)
	switched("Made JOB a share of its section", "Made JOB a share of the whole offer", offer.FieldOfSection)
	switched("Spread the reserve over the jobs", "Made the reserve a line of its own", offer.FieldSpread)
	switched("Hid hours and rates from the customer", "Showed hours and rates to the customer", offer.FieldHideHours)
	return sentences
})

func readFormat1Sentence(summary string) format1Event {
	for _, sentence := range format1Sentences() {
		match := sentence.pattern.FindStringSubmatch(summary)
		if match == nil {
			continue
		}
		event := sentence.event
		for i, name := range sentence.pattern.SubexpNames() {
			// The log cut long texts short.
			switch text, whole := match[i], !strings.HasSuffix(match[i], "…"); {
			case name == "job":
				event.job = text
			case name == "attribute" && whole:
				event.field = offer.FieldName(offer.AttributePrefix + text)
			case name == "value" && whole:
				event.after = &text
			case name == "hours":
				event.after = new(strings.ReplaceAll(text, ",", ""))
			}
		}
		return event
	}
	return format1Event{}
}
