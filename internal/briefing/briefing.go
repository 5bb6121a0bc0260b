// Package briefing turns a customer's mail into the first draft of an offer: the jobs that it asks for, those that it
// rules out, and those that such projects usually have.
//
// Package prose says what each clause wants. The words of the clause are looked up among the firm's job titles, the
// starter catalogue's cues and what the firm's past briefings have taught. The services found choose the most similar
// past projects. Those settle the doubtful findings, and give the usual jobs.
package briefing

import (
	"precedent/internal/briefing/prose"
	"precedent/internal/history"
	"precedent/internal/service"
)

// Reading is what has been made of one briefing. It must not be changed.
type Reading struct {
	Text *prose.Text

	Title, Customer, Contact string
	Budget                   *prose.Budget // nil if the text gives none
	Deadline                 *prose.Deadline

	Similar  []*history.Project // best first
	Jobs     []Job              // in working order
	RuledOut []Job
	Requests []Request // the likeliest first
}

// Job is a service that a briefing speaks of, or that projects like it usually have.
type Job struct {
	*service.Service
	Title    string          // the firm's, or the starter catalogue's in the language of the briefing
	Sentence *prose.Sentence // nil for a usual job that is not asked for
	Optional bool            // the customer would only like to have it
	Quantity history.Quantity
	Having   int // how many of the similar projects had it
}

// Request is something that the customer asks for, and that the firm has not done before.
type Request struct {
	Sentence *prose.Sentence
	Title    string // of a service in the starter catalogue that it may mean, or ""
}

// Read reads a briefing. The same text always gives the same reading on the same day.
func (r *Reader) Read(briefing string, today history.Date) *Reading {
	text := r.prose.Read(briefing, today)
	reading := &Reading{Text: text, Contact: text.Contact(r.acquaintances)}
	reading.Customer = text.Customer(reading.Contact, r.acquaintances)
	if budget, found := text.Budget(); found {
		reading.Budget = &budget
	}
	if deadline, found := text.Deadline(); found {
		reading.Deadline = &deadline
	}
	d := r.draft(text)
	reading.Title, reading.Similar = d.title(), d.similarProjects()
	reading.Jobs, reading.RuledOut = d.jobs()
	reading.Requests = d.requests()
	return reading
}
