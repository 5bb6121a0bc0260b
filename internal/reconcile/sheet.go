package reconcile

import (
	"cmp"
	"maps"
	"slices"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
)

// sheet is one part of a file while it is set against its source's stored rows.
type sheet struct {
	*importing
	index     int // of its batch
	batch     *importer.Batch
	part      *importer.Part
	ofEntries bool
	// anonymous says that it is a hand-kept timesheet without names, so only its rows tell whose it is.
	anonymous bool
	isNew     bool // the user has said that its project is other work, so no stored one has moved into it
	source    source.Source
	file      source.File

	homes     []history.ProjectID        // of each heading
	headingOf map[history.ProjectID]int  // a heading of each home
	arriving  map[history.ProjectID]bool // the homes that the source does not have yet
	covered   map[history.ProjectID]bool
	related   []*book // the source's books that it may bear on
	jobs      *jobIndex

	rows, stored []*line // rows is nil if nothing is stored to compare with
	missing      []*line // stored, covered, and no longer there
	ownSeries    source.SeriesID
	standsApart  bool  // it overlaps a series that it does not replace
	telling      *bool // see startsTell

	fed        []FedProject  // of each heading, in a feed
	superseded source.RowSet // see replaceJob
}

func newSheet(im *importing, index int, batch *importer.Batch, part *importer.Part) *sheet {
	s := &sheet{
		importing: im, index: index, batch: batch, part: part, ofEntries: part.Shape == importer.TimeEntries,
		file: source.File{Import: im.id, Digest: batch.Digest, Reading: batch.Reading, Mappings: batch.Mappings.JSON()},
	}
	people := map[string]bool{}
	for i := range part.Rows {
		row := &part.Rows[i]
		s.file.Days, s.file.Finished = s.file.Days.With(row.Date), s.file.Finished.With(row.Finished)
		if s.isPersonal(&row.Work) {
			people[im.fold(row.Person)] = true
		}
		if s.ofEntries && row.Date <= im.today { // a slip of the year must not end every project
			s.file.NewestEntry = max(s.file.NewestEntry, row.Date)
		}
	}
	if im.feed != nil && s.ofEntries { // it has every entry up to now
		s.file.Days = s.file.Days.With(im.today)
	}
	s.file.People = slices.Sorted(maps.Keys(people))
	s.anonymous = part.Source.Kind == source.Timesheet && slices.Equal(s.file.People, []string{""})
	return s
}

// isPersonal reports whether a row has one person's hours, rather than a job's with someone assigned to it.
func (s *sheet) isPersonal(work *source.Work) bool {
	return s.ofEntries || work.Ticket == nil && !work.Estimated.Known && work.Person != ""
}

func (s *sheet) name() string {
	if s.part.Name != "" {
		return s.batch.Name + ", " + s.part.Name
	}
	return s.batch.Name
}

func (s *sheet) reconcile() {
	s.file.ID = next(&s.change.Last.File)
	ticketed := s.load(s.mentioning(s.mentions()))
	s.source = s.chooseSource(ticketed)
	s.file.Source = s.source.ID
	s.nameYears()
	s.findHomes()
	s.gather(ticketed)
	if s.stopped() {
		return
	}
	if s.readLines(); len(s.stored) > 0 {
		if !s.isNew {
			s.findMoves()
		}
		s.compare()
	}
	if s.stopped() {
		return
	}
	s.storeHeadings()
	if s.ofEntries {
		s.storeEntries()
	} else {
		s.storeJobs()
	}
	if s.stopped() {
		return
	}
	s.end(s.related, &s.superseded)
	if s.feed != nil {
		s.noteFed()
	}
	s.change.Files = append(s.change.Files, s.file)
}

// mentions returns the tickets that the sheet has rows or entries for.
func (s *sheet) mentions() (mentions []source.Mention) {
	for i := range s.part.Rows {
		if t := s.part.Rows[i].Ticket; t != nil && !t.Unnumbered {
			mentions = append(mentions,
				source.Mention{Tool: s.part.Source.Tool, Ticket: t.ID},
				source.Mention{Tool: s.part.Source.Tool, Ticket: cmp.Or(t.Number, t.ID)})
		}
	}
	return mentions
}

func (s *sheet) searchHeadings() {
	var names []string
	for i := range s.part.Headings {
		names = append(names, s.directory.namesOf(&s.part.Headings[i])...)
	}
	s.directory.search(source.Search{Names: distinct(names)})
}

// findHomes finds each heading's project in the source. One that is unknown gets an ID, which
// it gives up again if it turns out to be a known project under a new name.
func (s *sheet) findHomes() {
	s.searchHeadings()
	// The keys of the history format and of trackers' projects are unique. Others' codes are free text.
	codeSuffices := s.source.Keyed || slices.ContainsFunc(s.part.Rows, func(row importer.Row) bool {
		return row.Ticket != nil
	})
	own := newDirectory(s.planner)
	s.homes = make([]history.ProjectID, len(s.part.Headings))
	s.arriving, s.covered = map[history.ProjectID]bool{}, map[history.ProjectID]bool{}
	if s.feed != nil {
		s.findFedHomes()
		return
	}
	for i := range s.part.Headings {
		h := &s.part.Headings[i]
		home := s.directory.find(s.source, h, codeSuffices)
		if home == 0 && !s.source.Keyed {
			home = own.find(s.source, h, codeSuffices)
		}
		if home == 0 {
			home = next(&s.change.Last.Project)
			s.arriving[home] = true
		}
		put(&s.headingOf, home, i)
		if s.homes[i], s.covered[home] = home, true; !s.source.Keyed {
			own.add(&source.Heard{
				ProjectRow: source.ProjectRow{ID: source.RowID(i), Project: home, Source: s.source.ID, Heading: *h},
			})
		}
	}
}

// gather loads the source's books that the sheet names, or whose rows may have moved into it.
func (s *sheet) gather(ticketed []*book) {
	ids := slices.DeleteFunc(slices.Collect(maps.Keys(s.covered)), func(id history.ProjectID) bool {
		return s.arriving[id]
	})
	for _, b := range ticketed {
		ids = append(ids, b.id)
	}
	for id := range s.named { // by the import's earlier sheets
		ids = append(ids, id)
	}
	switch {
	case s.source.ID > s.ledger.Last.Source:
	case s.ofEntries:
		ids = append(ids, s.note(s.Booked(s.ctx, s.source.ID, s.file.Days))...)
		ids = append(ids, read(s.planner, s.WithToolIDs, s.toolIDs())...)
	case len(s.arriving) > 0:
		ids = append(ids, s.formerNames()...)
	}
	s.related = slices.DeleteFunc(s.load(distinct(ids)), func(b *book) bool { return b.source != s.source.ID })
	s.jobs = s.indexJobs(s.related)
}

func (s *sheet) toolIDs() (ids []string) {
	for i := range s.part.Rows {
		if booking := s.part.Rows[i].Booking; booking != nil && booking.ID != "" {
			ids = append(ids, booking.ID)
		}
	}
	return ids
}

// begun returns the first day of each heading's rows.
func (s *sheet) begun() []history.Date {
	days := make([]history.Date, len(s.part.Headings))
	for i := range s.part.Rows {
		row := &s.part.Rows[i]
		days[row.Heading] = history.Earliest(days[row.Heading], row.Date)
	}
	return days
}

// formerNames returns the stored projects that an arriving one may have been: those of its first day,
// with either its customer or its name.
func (s *sheet) formerNames() (ids []history.ProjectID) {
	type trait struct {
		begun history.Date
		text  string
	}
	wanted, search := map[trait]bool{}, source.Search{Source: s.source.ID}
	traitsOf := func(h *source.Heading, begun history.Date) []trait {
		if s.source.Keyed {
			return []trait{{begun, h.Code}}
		}
		return []trait{{begun, "customer " + s.customerKey(h.Customer)}, {begun, "name " + s.fold(h.Label())}}
	}
	for i, begun := range s.begun() {
		if s.arriving[s.homes[i]] {
			search.Begun = append(search.Begun, begun)
			for _, trait := range traitsOf(&s.part.Headings[i], begun) {
				wanted[trait] = true
			}
		}
	}
	search.Begun = distinct(search.Begun)
	for _, row := range s.directory.search(search) {
		if !row.Undone &&
			slices.ContainsFunc(traitsOf(&row.Heading, row.Begun), func(t trait) bool { return wanted[t] }) {
			ids = append(ids, row.Project)
		}
	}
	return ids
}

// covers reports whether the sheet speaks for a stored row, so that it should be there.
func (s *sheet) covers(stored *line) bool {
	return s.covered[stored.project] && s.spans(stored)
}

// spans is covers for any project.
func (s *sheet) spans(stored *line) bool {
	return admits(&s.file.Coverage, stored.day, stored.finished, stored.person, stored.personal)
}

func admits(coverage *source.Coverage, day, finished history.Date, person string, personal bool) bool {
	_, named := slices.BinarySearch(coverage.People, person)
	return coverage.Days.Admits(day) && coverage.Finished.Admits(finished) && (named || !personal)
}
