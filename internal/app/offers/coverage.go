package offers

import (
	"cmp"
	"maps"
	"slices"

	"precedent/internal/briefing"
	"precedent/internal/briefing/prose"
	"precedent/internal/offer"
	"precedent/internal/service"
)

// Coverage says how far an offer does what its briefing asks.
type Coverage struct {
	Passages []Passage // the whole briefing, in order
	Open     []OpenRequest
	RuledOut []briefing.Job // but for those that the offer has all the same
	Lacking  int            // how many jobs of the first draft the offer lacks
}

// Mark is what has become of a passage of the briefing.
type Mark string

// The marks. Where a sentence earns several, the later in this list stands.
const (
	Unmarked Mark = ""
	Aside    Mark = "aside" // a header, a signature or older mail
	Excluded Mark = "excluded"
	Covered  Mark = "covered"
	Open     Mark = "open"
)

// Passage is a part of the briefing.
type Passage struct {
	Text string
	Mark Mark
	Jobs []string // the titles of those that cover it, or that it rules out
}

// OpenRequest is something that the briefing asks for, and the offer lacks.
type OpenRequest struct {
	Title    string // may be empty if no service matches
	Sentence string
	Known    bool // the title is a job that the firm does
}

// Key is what the request is ignored by. One sentence may ask for several jobs.
func (r OpenRequest) Key() string {
	if r.Known {
		return r.Title
	}
	return r.Sentence
}

// covering returns whether the offer has a job of the briefing, in whichever wording.
func (a *Advised) covering() func(briefing.Job) bool {
	coveredBy := a.coveredBy()
	return func(job briefing.Job) bool { return coveredBy(job) != nil }
}

func (a *Advised) coveredBy() func(briefing.Job) *offer.Job {
	catalogue := a.Naming.Catalogue()
	wordings := make([]*service.Wording, len(a.Offer.Jobs))
	for i, line := range a.Offer.Jobs {
		wordings[i] = catalogue.Read(line.Title)
	}
	return func(job briefing.Job) *offer.Job {
		asked := catalogue.Read(job.Title)
		for i := range a.Offer.Jobs {
			if line := &a.Offer.Jobs[i]; line.Kind != offer.Section && catalogue.Same(asked, wordings[i]) {
				return line
			}
		}
		return nil
	}
}

// Coverage compares the offer with its briefing. It is nil without one.
func (a *Advised) Coverage() *Coverage {
	if a.Reading == nil {
		return nil
	}
	c, marks, coveredBy := &Coverage{}, marks{}, a.coveredBy()
	for _, job := range a.Reading.RuledOut {
		if coveredBy(job) == nil {
			c.RuledOut = append(c.RuledOut, job)
			marks.set(job.Sentence, Excluded, job.Title)
		}
	}
	a.markDrafted(marks)
	open := func(sentence *prose.Sentence, request OpenRequest) {
		if request.Sentence = sentence.Text; !slices.Contains(a.Offer.IgnoredRequests, request.Key()) {
			c.Open = append(c.Open, request)
			marks.set(sentence, Open, "")
		}
	}
	for _, job := range a.Reading.Jobs {
		line := coveredBy(job)
		if line == nil {
			c.Lacking++
		}
		switch {
		case job.Sentence == nil:
		case line != nil:
			marks.set(job.Sentence, Covered, line.Title)
		case !a.ownFor(job.Sentence):
			open(job.Sentence, OpenRequest{Title: job.Title, Known: true})
		}
	}
	for _, request := range a.Reading.Requests {
		if !a.answered(request) {
			open(request.Sentence, OpenRequest{Title: request.Title})
		}
	}
	c.Passages = marks.passages(a.Offer.Briefing, a.Reading.Text.Aside)
	return c
}

// markDrafted marks the sentences that the offer's jobs were made from.
func (a *Advised) markDrafted(marks marks) {
	for _, line := range a.Offer.Jobs {
		for i := range a.Reading.Text.Sentences {
			if sentence := &a.Reading.Text.Sentences[i]; line.Drafted.Sentence == sentence.Text {
				marks.set(sentence, Covered, line.Title)
			}
		}
	}
}

// ownFor reports whether the offer has a job for a sentence that the reading would not draft: one that the lead has
// named or renamed.
func (a *Advised) ownFor(sentence *prose.Sentence) bool {
	return slices.ContainsFunc(a.Offer.Jobs, func(line offer.Job) bool {
		drafted := slices.ContainsFunc(a.Reading.Jobs, func(job briefing.Job) bool { return job.Title == line.Title })
		return line.Drafted.Sentence == sentence.Text && !drafted
	})
}

func (a *Advised) answered(request briefing.Request) bool {
	return a.ownFor(request.Sentence) || request.Title != "" && a.Offer.HasJob(request.Title)
}

// marks are the passages of a briefing by where they stand.
type marks map[prose.Span]*Passage

func (m marks) set(sentence *prose.Sentence, mark Mark, title string) {
	passage := m[sentence.Span]
	if passage == nil || passage.Mark == Excluded && mark != Excluded {
		passage = &Passage{}
		m[sentence.Span] = passage
	}
	if passage.Mark != Open {
		passage.Mark = mark
	}
	if title != "" && !slices.Contains(passage.Jobs, title) {
		passage.Jobs = append(passage.Jobs, title)
	}
}

func (m marks) passages(text string, aside []prose.Span) (passages []Passage) {
	for _, span := range aside {
		m[span] = &Passage{Mark: Aside}
	}
	at := 0
	byStart := func(a, b prose.Span) int { return cmp.Compare(a.Start, b.Start) }
	for _, span := range slices.SortedFunc(maps.Keys(m), byStart) {
		if span.Start < at {
			continue // a sentence that goes on below a quotation holds it
		}
		marked := *m[span]
		marked.Text = text[span.Start:span.End]
		passages, at = append(passages, Passage{Text: text[at:span.Start]}, marked), span.End
	}
	return append(passages, Passage{Text: text[at:]})
}
