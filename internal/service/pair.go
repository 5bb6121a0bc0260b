package service

import (
	"cmp"
	"math"

	"precedent/internal/history"
)

// Job is one job of a project, as one source has it.
type Job struct {
	Title, Type string
	Hours       history.Hours // estimated or actual
}

// Reason says why two jobs are taken to be one.
type Reason int

// The reasons, from the weakest. Those before LikeTitle are guesses, named after their strongest clue.
const (
	NoMatch      Reason = iota
	SameType            // they are of one type
	RelatedTitle        // their titles share words, or are a typo apart
	LikeTitle           // their titles read the same
	SameService         // history has both titles as wordings of one service
	SameTitle           // their titles differ at most in case
)

// Sure reports whether the titles settle it. Any other match is a guess, for a person to confirm.
func (r Reason) Sure() bool { return r >= LikeTitle }

// Match is the job of the first list that a job of the second most likely is.
type Match struct {
	Index  int // in the first list, or −1 with NoMatch
	Reason Reason
}

// Pair takes two lists of one project's jobs, and returns a match for each job of the second.
//
// Titles decide first. Several jobs may then match one, as "Design (shop)" and "Design (blog)" match "Design".
// The jobs left over on both sides are paired one to one where their words or their type suggest it.
// Hours and order only choose among such pairs.
func (c *Catalogue) Pair(first, second []Job) []Match {
	p := &pairing{catalogue: c, first: c.entries(first), second: c.entries(second)}
	p.matches = make([]Match, len(second))
	for j := range p.second {
		p.matches[j] = p.matchByTitle(&p.second[j])
		if p.matches[j].Reason != NoMatch {
			p.first[p.matches[j].Index].matched = true
			p.second[j].matched = true
		}
	}
	p.guess()
	return p.matches
}

type pairing struct {
	catalogue     *Catalogue
	first, second []entry
	matches       []Match
}

// entry is a job in the form in which it is compared.
type entry struct {
	*Wording
	index           int
	folded, jobType string
	words           []string
	hours           history.Hours
	matched         bool
}

func (c *Catalogue) entries(jobs []Job) []entry {
	entries := make([]entry, len(jobs))
	for i, job := range jobs {
		entries[i] = entry{
			Wording: c.Read(job.Title), index: i, words: singular(c.titles.analyzer.Words(job.Title)),
			folded: history.Fold(job.Title), jobType: history.Fold(job.Type), hours: job.Hours,
		}
	}
	return entries
}

func (p *pairing) matchByTitle(job *entry) Match {
	best := Match{Index: -1}
	for i := range p.first {
		reason := p.titleReason(&p.first[i], job)
		if reason > best.Reason || reason == best.Reason && reason != NoMatch && p.nearer(i, best.Index, job) {
			best = Match{i, reason}
		}
	}
	return best
}

func (p *pairing) titleReason(a, b *entry) Reason {
	switch {
	case a.folded != "" && a.folded == b.folded:
		return SameTitle
	case sameService(a.Wording, b.Wording):
		return SameService
	case p.catalogue.Same(a.Wording, b.Wording),
		shortens(a.words, b.words, sureLetters) && !p.catalogue.different(a.Wording, b.Wording):
		return LikeTitle
	}
	return NoMatch
}

// nearer breaks a tie between two jobs of the first list: by the words, by type, by which is still free, and by hours.
func (p *pairing) nearer(i, other int, job *entry) bool {
	a, b, titles := &p.first[i], &p.first[other], p.catalogue.titles
	return cmp.Or(
		cmp.Compare(titles.Cosine(&b.Title, &job.Title), titles.Cosine(&a.Title, &job.Title)),
		trueFirst(a.jobType == job.jobType, b.jobType == job.jobType),
		trueFirst(!a.matched, !b.matched),
		cmp.Compare(math.Abs(a.hours.Value-job.hours.Value), math.Abs(b.hours.Value-job.hours.Value)),
	) < 0
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
