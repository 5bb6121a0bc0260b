package reconcile

import (
	"fmt"
	"slices"

	"precedent/internal/importer"
	"precedent/internal/source"
	"precedent/internal/words"
)

// fewestClashes is how many undated tickets must have another title and project to show another installation.
const fewestClashes = 3

// chooseSource returns the source that the sheet comes from. Two installations of one tracker
// number their tickets alike, so a sheet whose numbers mean other tickets comes from another one.
func (s *sheet) chooseSource(ticketed []*book) source.Source {
	fresh, installed := s.part.Source, s.sourcesOf(s.part.Source.Tool)
	if s.feed != nil {
		if s.feed.Source != 0 {
			return s.sources[s.feed.Source]
		}
		installed = slices.DeleteFunc(installed, func(other source.Source) bool {
			return slices.Contains(s.feed.Taken, other.ID)
		})
	}
	if name := s.batch.Answers.Source; name != "" && fresh.Kind == source.Tracker {
		i := slices.IndexFunc(installed, func(other source.Source) bool { return s.fold(other.Name) == s.fold(name) })
		if i >= 0 {
			return installed[i]
		}
		fresh.Name = name
		return s.saveSource(fresh)
	}
	if len(installed) == 0 {
		return s.saveSource(fresh)
	}
	fresh.Name = fmt.Sprintf("%s %d", fresh.Name, len(installed)+1)
	for id := range s.named {
		ticketed = append(ticketed, s.books[id])
	}
	var best source.Source
	var doubted *Question
	bestScore := -1
	for _, candidate := range installed {
		found := s.compareTickets(candidate, ticketed)
		score := 2*found.same + s.knownProjects(candidate, len(installed))
		if found.other <= found.same && score > bestScore {
			best, bestScore = candidate, score
		}
		if found.other > found.same && !found.dated && found.other < fewestClashes {
			doubted = s.otherInstallation(candidate, fresh, found)
		}
	}
	if bestScore >= 0 {
		return best
	}
	if doubted != nil {
		s.ask(*doubted)
	}
	return s.saveSource(fresh)
}

// ticketComparison counts the sheet's ticket numbers that a source has too.
type ticketComparison struct {
	same, other int
	dated       bool // one of the others was created on another day
	example     [2]string
}

func (s *sheet) compareTickets(of source.Source, books []*book) (found ticketComparison) {
	if s.part.Source.Kind != source.Tracker {
		return found
	}
	books = slices.DeleteFunc(slices.Clone(books), func(b *book) bool { return b.source != of.ID })
	index, seen := s.indexJobs(distinctBooks(books)), map[*source.Job]bool{}
	for i := 0; i < len(s.part.Rows) && len(index.tickets) > 0; i++ {
		row := &s.part.Rows[i]
		known := index.ticket(row.Ticket)
		if known == nil || seen[known] {
			continue
		}
		seen[known] = true
		home, _ := s.books[known.Project].heading()
		dated := !s.ofEntries && !row.Date.IsZero() && !known.Date.IsZero()
		// Time zones move a day by one.
		elsewhen := dated && (row.Date > known.Date+1 || row.Date < known.Date-1)
		elsewhere := s.fold(home.Label()) != s.fold(s.part.Headings[row.Heading].Label())
		if s.fold(row.Title) == s.fold(known.Title) && (!elsewhen || !elsewhere) || !elsewhen && (dated || !elsewhere) {
			found.same++
			continue
		}
		found.other++
		found.dated = found.dated || elsewhen
		found.example = [2]string{
			fmt.Sprintf("Ticket %s is %s in %s here", row.Ticket.ID, words.Quoted(row.Title),
				words.Quoted(s.part.Headings[row.Heading].Label())),
			fmt.Sprintf("%s in %s", words.Quoted(known.Title), words.Quoted(home.Label())),
		}
	}
	return found
}

func distinctBooks(books []*book) []*book {
	seen := map[*book]bool{}
	return slices.DeleteFunc(books, func(b *book) bool {
		repeated := seen[b]
		seen[b] = true
		return repeated
	})
}

// knownProjects is 1 if one of several installations has any of the sheet's projects.
func (s *sheet) knownProjects(of source.Source, installations int) int {
	for i := 0; i < len(s.part.Headings) && installations > 1; i++ {
		h := &s.part.Headings[i]
		if s.directory.search(source.Search{Names: s.directory.namesOf(h)}); s.directory.find(of, h, false) != 0 {
			return 1
		}
		if i == mostCompared {
			break
		}
	}
	return 0
}

func (s *sheet) otherInstallation(known, fresh source.Source, found ticketComparison) *Question {
	return &Question{
		File: s.index,
		Text: fmt.Sprintf("%s, but %s in the source %s. Is this file from the same installation?",
			found.example[0], found.example[1], words.Quoted(known.Name)),
		Choices: []Choice{
			{importer.SourceOption, known.Name, "The same: " +
				words.If(found.other > 1, "the tickets were", "the ticket was") + " renamed and moved"},
			{importer.SourceOption, fresh.Name, "Another installation"},
		},
	}
}
