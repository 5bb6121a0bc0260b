package service

import (
	"cmp"
	"slices"

	"precedent/data/catalogue"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// describe gives the listed services their wordings and details.
func (c *Catalogue) describe(l *listing) {
	for title, id := range c.serviceOf {
		if s := l.byID[id]; s != nil {
			s.Wordings = append(s.Wordings, Alias{Text: c.titles.Spelling(int32(title)), Jobs: int(c.uses[title])})
		}
	}
	types, units, firmTypes := c.vote(l)
	for _, s := range l.all {
		s.Found = Details{Type: types.winner(s.ID), Unit: units.winner(s.ID)}
		if starter := s.Starter; starter != nil {
			s.Found = Details{
				Type: cmp.Or(s.Found.Type, firmTypes.winner(starter.Type), typeName(starter.Type)),
				Unit: cmp.Or(s.Found.Unit, starter.Unit),
				Name: starter.Name, Text: starter.Text,
			}
			s.Title = cmp.Or(s.Title, starter.Name.EN)
			if len(s.Projects) == 0 { // what projects had was charged once, and keeps its proposal
				s.Found.Period = offer.Period(starter.Period)
			}
		}
		edit, edited := c.glossary.edits[s.Key]
		s.Details, s.Edited, s.Hidden = s.Found.With(edit), edited, edit.Hidden && !s.ID.Known()
		if len(edit.Wordings) > 0 {
			s.Title = edit.Wordings[0]
		}
		c.addWordings(s, edit.Wordings)
	}
}

// vote counts the types and units of each service's jobs, and the firm's types for each type of the starter catalogue.
// So a starter entry that is new to a firm gets the type, and with it the rate, of the firm's like work.
func (c *Catalogue) vote(l *listing) (types, units ballot[ID], firmTypes ballot[string]) {
	for p, numbers := range byProject(c.titles, c.past) {
		for j, number := range numbers {
			if s, job := l.byID[c.serviceOf[number]], &c.past[p].Jobs[j]; s != nil {
				types.add(s.ID, job.Type)
				units.add(s.ID, ReadQuantity(job.Title).Unit)
				if s.Starter != nil {
					firmTypes.add(s.Starter.Type, job.Type)
				}
			}
		}
	}
	return types, units, firmTypes
}

func typeName(key string) string {
	types := catalogue.Types()
	return types[slices.IndexFunc(types, func(t catalogue.Type) bool { return t.Key == key })].Name.EN
}

// addWordings adds the firm's wordings and the starter entry's to those of history.
func (c *Catalogue) addWordings(s *Service, assigned []string) {
	slices.SortStableFunc(s.Wordings, func(a, b Alias) int { return b.Jobs - a.Jobs })
	if len(assigned) == 0 && s.Starter == nil {
		return
	}
	places := map[string]int{}
	for i, alias := range s.Wordings {
		places[history.Fold(alias.Text)] = i
	}
	alias := func(text string) *Alias {
		place, listed := places[history.Fold(text)]
		if !listed {
			place, places[history.Fold(text)] = len(s.Wordings), len(s.Wordings)
			s.Wordings = append(s.Wordings, Alias{Text: text})
		}
		return &s.Wordings[place]
	}
	for _, text := range assigned {
		alias(text).Assigned = true
	}
	if s.Starter == nil {
		return
	}
	for _, text := range WordingsOf(s.Starter) {
		folded, title := history.Fold(text), c.titles.Number(text)
		elsewhere := cmp.Or(c.glossary.byText[folded], s.Key) != s.Key || title > 0 && c.serviceOf[title] != s.ID
		if !elsewhere && !c.glossary.removed[folded] {
			alias(text).Starter = true
		}
	}
}

// With returns details as a firm's edit leaves them.
func (d Details) With(edit curation.Service) Details {
	d.Type, d.Unit = *cmp.Or(edit.Type, &d.Type), *cmp.Or(edit.Unit, &d.Unit)
	d.Period = *cmp.Or(edit.Period, &d.Period)
	d.Name, d.Text = overlaid(d.Name, edit.Names), overlaid(d.Text, edit.Texts)
	return d
}

func overlaid(found catalogue.Localized, edits map[string]string) catalogue.Localized {
	in := func(language string) string {
		if text, edited := edits[language]; edited {
			return text
		}
		return found.In(language)
	}
	return catalogue.Localized{EN: in("en"), DE: in("de"), FR: in("fr")}
}

// ballot finds the commonest value for each of some subjects. Ties go to the later, and "" is no vote.
type ballot[K comparable] struct {
	counts  map[vote[K]]int
	winners map[K]string
}

type vote[K comparable] struct {
	subject K
	value   string
}

func (b *ballot[K]) add(subject K, value string) {
	if value == "" {
		return
	}
	if b.counts == nil {
		b.counts, b.winners = map[vote[K]]int{}, map[K]string{}
	}
	cast := vote[K]{subject, value}
	b.counts[cast]++
	if winner := b.winners[subject]; winner != value && b.counts[cast] >= b.counts[vote[K]{subject, winner}] {
		b.winners[subject] = value
	}
}

func (b *ballot[K]) winner(subject K) string { return b.winners[subject] }
