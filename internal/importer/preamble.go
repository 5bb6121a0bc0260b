package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/source"
)

// preamble is what lines such as "Customer: Acme" say about the rows below them.
type preamble struct {
	project        source.Heading
	date, finished history.Date
	state          source.State

	facts  map[Role]Fact // that hold
	block  map[Role]Fact // since the last row of work
	common map[Role]Fact // that stood above the first project's name, and so hold for all that do not differ
}

// noteFacts takes lines that are no rows of the table. A project's name ends what was said of the one before.
func (r *rowReader) noteFacts(facts []Fact) {
	p := &r.preamble
	if p.block == nil {
		p.block = map[Role]Fact{}
	}
	for _, fact := range facts {
		if _, said := p.block[fact.role]; said && fact.role != Project || fact.role == "" {
			continue
		}
		begins := fact.role == Project || p.facts[Project].Value == "" && (fact.role == subject || fact.role == Code)
		if begins && p.common == nil {
			p.common = maps.Clone(p.facts)
			delete(p.common, Finished)
			delete(p.common, Status)
		}
		if p.block[fact.role] = fact; begins {
			p.facts = maps.Clone(p.common)
		}
		maps.Copy(p.facts, p.block)
	}
	text := func(role Role) string { return r.clean(p.facts[role].Value) }
	name, code := text(Project), text(Code)
	if isKey := strings.ContainsAny(name, "0123456789") && !strings.Contains(name, " "); isKey && text(subject) != "" {
		name, code = "", cmp.Or(code, name) // "Quote: Q-17"
	}
	p.project = source.Heading{Code: code, Name: cmp.Or(name, text(subject)), Customer: text(Customer)}
	r.projectStated = r.projectStated || p.project.Name != ""
	p.date, p.finished = r.dayOf(cmp.Or(p.facts[Date], p.facts[otherDate])), r.dayOf(p.facts[Finished])
	if p.state = stateOf(text(Status)); p.state == source.Unstated && !p.finished.IsZero() {
		p.state = source.Done
	}
}

func (r *rowReader) dayOf(fact Fact) history.Date {
	parsed := r.date.parse(fact.Value)
	if errors.Is(parsed.err, sheet.ErrAmbiguous) {
		r.ask(DatesOption,
			fmt.Sprintf("line %d: the date %q can have the day or the month first", fact.line, fact.Value))
	}
	return parsed.day
}

// apply gives a row the dates and the state that it lacks.
func (p *preamble) apply(row *Row) {
	p.block = nil
	row.Date, row.State = cmp.Or(row.Date, p.date), cmp.Or(row.State, p.state)
	if row.State == source.Done {
		row.Finished = cmp.Or(row.Finished, p.finished)
	}
}
