package reconcile

import (
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// Feed says that a request's one batch is everything that a connected tracker has. Unlike a file it needs no
// judging: it replaces what its import has held so far, and takes over the same work from the tracker's exports.
type Feed struct {
	Source source.ID   // 0 until the first load has found or begun one
	Taken  []source.ID // other connections' sources
	// Projects has, for each heading of each part, what only the tracker knows.
	Projects [][]FedProject
	// Homes leads from the tracker's IDs to the projects that earlier loads have found for them.
	Homes map[string]history.ProjectID
}

// FedProject is a tracker's project.
type FedProject struct {
	ID string
	// AllEntries says that nobody's time entries are hidden, so they overrule the sums that an export has stated.
	AllEntries bool
}

// feeding is a Feed while it is worked out.
type feeding struct {
	Feed
	isHome map[history.ProjectID]bool
	held   source.RowSet                 // the rows that are known to be this tracker's
	since  source.RowSet                 // and those of later imports, which keep the ID of an entry that they change
	gone   map[history.JobID]*source.Job // the tickets that the tracker no longer has
}

// beginFeed continues the import that a feed has made before, if any.
func (im *importing) beginFeed(feed *Feed) {
	im.feed = &feeding{Feed: *feed, isHome: map[history.ProjectID]bool{}}
	im.feed.Homes = map[string]history.ProjectID{}
	for id, home := range feed.Homes {
		im.feed.Homes[id], im.feed.isHome[home] = home, true
	}
	for i := range im.ledger.Files {
		if file := &im.ledger.Files[i]; file.Import == im.id {
			im.feed.held.AddAll(&file.Rows)
		} else if file.Import > im.id {
			im.feed.since.AddAll(&file.Rows)
		}
	}
}

// numbered reports whether a stored entry's ID is this tracker's. Another installation gives out the same ones.
func (f *feeding) numbered(e *source.Entry) bool { return f.held.Has(e.ID) || f.since.Has(e.ID) }

// endFeed lets the new files stand for the import's earlier ones, so that one undo takes back all of it.
func (im *importing) endFeed() {
	im.removeGoneTickets()
	im.change.Files[0].Rows.AddAll(&im.feed.held)
	im.Fed = &im.feed.Feed
}

// changesNothing reports whether a feed that was loaded before leaves every row and project as it is.
func (im *importing) changesNothing(finished []history.ProjectID) bool {
	c := im.change
	return im.id <= im.ledger.Last.Import && c.Last.Row == im.ledger.Last.Row &&
		len(finished)+len(c.Ended)+len(c.Counted)+len(c.Removed) == 0
}

// findFedHomes is findHomes for a feed, in which namesakes are different projects and a new name is the same one.
func (s *sheet) findFedHomes() {
	taken := maps.Clone(s.feed.isHome)
	for i, project := range s.fed {
		home := s.feed.Homes[project.ID]
		if home == 0 {
			if home = s.directory.find(s.source, &s.part.Headings[i], s.source.Tool == source.KeyTool); taken[home] {
				home = 0
			}
		}
		if home == 0 {
			home = next(&s.change.Last.Project)
			s.arriving[home] = true
		}
		s.homes[i], taken[home] = home, true
		put(&s.headingOf, home, i)
	}
	s.covered = taken
}

// noteFed remembers what a sheet of a feed has found, for the next sheet and the next load.
func (s *sheet) noteFed() {
	s.feed.Source = s.source.ID
	for i, project := range s.fed {
		s.feed.Homes[project.ID], s.feed.isHome[s.homes[i]] = s.homes[i], true
	}
	s.feed.held.AddAll(&s.file.Rows)
}

// compareFed is compare for a feed.
func (s *sheet) compareFed() {
	match(s.rows, s.stored, byID)
	covered := where(s.stored, func(l *line) bool { return s.covered[l.project] })
	if s.ofEntries {
		match(s.rows, covered, s.exactPasses()...)
		match(s.rows, where(covered, s.covers), s.entryPasses()...)
		match(s.rows, unmatched(s.stored), s.byStart(true))
		s.findGoneEntries()
	} else {
		match(s.rows, covered, slices.Concat(s.exactPasses(), s.jobPasses())...)
		s.findGoneJobs()
	}
	for _, l := range covered {
		if !slices.Contains(s.file.Series, l.series) {
			s.file.Series = append(s.file.Series, l.series)
		}
	}
}

// findGoneEntries finds the feed's own entries that it no longer has, and the exports' entries that it would
// have. A token may see a person's hours in one project and not in another, so those others stay.
func (s *sheet) findGoneEntries() {
	type worker struct {
		project history.ProjectID
		person  string
	}
	seen := map[worker]bool{}
	for _, row := range s.rows {
		seen[worker{row.project, row.person}] = true
	}
	s.missing = where(unmatched(s.stored), func(l *line) bool {
		return s.feed.held.Has(l.entry.ID) || seen[worker{l.project, l.person}] && s.spans(l)
	})
}
