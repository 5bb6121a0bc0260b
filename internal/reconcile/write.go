package reconcile

import (
	"cmp"
	"maps"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
	"precedent/internal/words"
)

// storeHeadings adds the headings that say something new. The file holds the stored rows that say the same.
func (s *sheet) storeHeadings() {
	for i, begun := range s.begun() {
		home, h := s.homes[i], &s.part.Headings[i]
		if s.books[home] == nil {
			s.addProject(home, s.source.ID)
		}
		b := s.books[home]
		was, grouping := b.heading()
		now := h.Over(was)
		s.named[home] = true
		if len(b.Projects) == 0 || !s.directory.sameHeading(&was, &now) {
			s.unmatched = append(s.unmatched, arrival{home, s.index, &s.batch.Answers})
		}
		same := slices.IndexFunc(b.Projects, func(row source.ProjectRow) bool {
			return row.Equal(h) && row.Grouping == s.part.Grouping
		})
		// Of two workbooks with one project the later holds, so it matters when each was last read.
		rivalled := s.source.Kind == source.Workbook && s.isMerged(home)
		if same >= 0 && now.Equal(&was) && s.part.Grouping.Or(grouping) == grouping && !rivalled {
			s.file.Rows.Add(b.Projects[same].ID)
			continue
		}
		row := source.ProjectRow{
			ID: s.newRow(), Project: home, Source: s.source.ID, Begun: begun, Grouping: s.part.Grouping, Heading: *h,
		}
		s.edit(home)
		b.Projects = append(b.Projects, row)
		s.directory.pending = append(s.directory.pending, b)
	}
}

func (p *planner) isMerged(id history.ProjectID) bool {
	if p.merged == nil {
		p.merged = map[history.ProjectID]bool{}
		for from, merge := range p.decisions.Merges {
			p.merged[from], p.merged[merge.Into] = true, true
		}
	}
	return p.merged[id]
}

func (s *sheet) newRow() source.RowID {
	id := next(&s.change.Last.Row)
	s.file.Rows.Add(id)
	return id
}

// storeJobs adds the sheet's jobs, and ends those that it no longer has.
func (s *sheet) storeJobs() {
	taken := s.takenJobs()
	for i := range s.part.Rows {
		if s.stopped() {
			return
		}
		row, home := &s.part.Rows[i], s.homes[s.part.Rows[i].Heading]
		if s.rows == nil || s.rows[i].match == nil {
			s.addJobRow(s.newJob(s.books[home], &row.Work, false, taken), home, s.seriesForNewRows(), row.Work, false)
			s.Added.add(row.Estimated.Value, row.Actual.Value, nil)
			continue
		}
		stored := s.rows[i].match
		after := s.restateJob(stored.listed, home, row.Work, false)
		moved := after.Project != stored.project || s.fold(after.Title) != stored.job || !agree(after.Date, stored.day)
		if s.feed != nil && !after.Actual.Known {
			stored.actual = after.Actual // an export's sum gives way to the tracker's entries, which are counted by themselves
		}
		s.count(stored, Place{s.labelOf(after.Project), after.Title, after.Estimated, after.Actual}, moved)
	}
	var ended source.RowSet
	for _, gone := range s.missing {
		for _, row := range s.jobs.rows[gone.listed.Job] {
			s.replace(row.ID, 0, &ended)
		}
		s.Removed.add(gone.estimated.Value, gone.actual.Value, s.example(gone, Place{}))
	}
	s.end(s.related, &ended)
}

func (s *sheet) takenJobs() map[history.JobID]bool {
	taken := make(map[history.JobID]bool, len(s.jobs.byID))
	for id := range s.jobs.byID {
		taken[id] = true
	}
	return taken
}

func (s *sheet) addJobRow(
	job history.JobID, home history.ProjectID, series source.SeriesID, work source.Work, booked bool,
) {
	s.countJob(&work)
	b := s.edit(home)
	b.Jobs = append(b.Jobs, source.JobRow{
		ID: s.newRow(), Job: job, Project: home, Series: series, File: s.file.ID, Imported: s.today,
		Booked: booked, Work: work,
	})
}

// countJob stops an import that has too many jobs.
func (im *importing) countJob(work *source.Work) {
	if im.jobsAdded++; work.Ticket != nil {
		im.jobsAdded++
	}
	if im.mostJobs > 0 && im.jobsAdded > im.mostJobs && im.err == nil {
		im.err = fault.New(fault.TooLarge, "One import may add at most %s jobs, or half as many tickets. "+
			"Export the work in parts, and import one after the other.", words.Number(im.mostJobs))
	}
}

func (im *importing) replace(row, successor source.RowID, ended *source.RowSet) {
	ended.Add(row)
	im.change.Replacements = append(im.change.Replacements,
		source.Replacement{Import: im.id, Row: row, Successor: successor})
}

// storeEntries adds the sheet's time entries, and ends those that it corrects or no longer has.
func (s *sheet) storeEntries() {
	jobs := s.storeBookedJobs()
	var ended source.RowSet
	added := s.roomForEntries() // apart, since the lines point into the books
	for i := range s.part.Rows {
		if s.stopped() {
			return
		}
		row := &s.part.Rows[i]
		e := s.entryOf(row)
		e.Job = jobs[i]
		if s.rows == nil || s.rows[i].match == nil {
			e.ID, e.Series = s.newRow(), s.seriesForNewRows()
			added[e.Project] = append(added[e.Project], e)
			s.Added.add(0, e.Hours.Value, nil)
			continue
		}
		stored := s.rows[i].match
		old := stored.entry
		e.ID, e.Series, e.ToolID, e.Start = old.ID, old.Series, cmp.Or(e.ToolID, old.ToolID), cmp.Or(e.Start, old.Start)
		e.Person, e.Activity = cmp.Or(e.Person, old.Person), cmp.Or(e.Activity, old.Activity)
		moved := e.Project != old.Project || e.Job != old.Job || s.rows[i].job != stored.job || e.Day != old.Day
		s.count(stored, Place{Project: s.part.Headings[row.Heading].Label(), Job: row.Title, Actual: e.Hours}, moved)
		if e == *old {
			s.file.Rows.Add(old.ID)
			continue
		}
		e.ID = s.newRow()
		added[e.Project] = append(added[e.Project], e)
		s.replace(old.ID, e.ID, &ended)
	}
	for _, gone := range s.missing {
		s.replace(gone.entry.ID, 0, &ended)
		s.Removed.add(0, gone.actual.Value, s.example(gone, Place{}))
	}
	tickets := s.statedTickets()
	before := s.hoursOn(tickets)
	s.end(s.related, &ended)
	for _, home := range slices.Sorted(maps.Keys(added)) {
		if b := s.edit(home); len(b.Entries) == 0 {
			b.Entries = added[home]
		} else {
			b.Entries = slices.Concat(b.Entries, added[home])
		}
		delete(added, home)
	}
	s.lowerTickets(tickets, before)
}

// roomForEntries returns a list for each project that gets new entries. Lists that grew would take twice the memory.
func (s *sheet) roomForEntries() map[history.ProjectID][]source.Entry {
	counts := map[history.ProjectID]int{}
	for i := range s.part.Rows {
		if s.rows == nil || s.rows[i].match == nil {
			counts[s.homes[s.part.Rows[i].Heading]]++
		}
	}
	room := make(map[history.ProjectID][]source.Entry, len(counts))
	for home, count := range counts {
		room[home] = make([]source.Entry, 0, count)
	}
	return room
}

// bookedOn is what some of a sheet's entries are booked on.
type bookedOn struct {
	bookedTitle
	work source.Work
	id   history.JobID
}

// storeBookedJobs adds the titles and tickets that the entries are booked on, and returns each entry's job.
func (s *sheet) storeBookedJobs() []history.JobID {
	var order []*bookedOn
	byName, ofRows := map[bookedTitle]*bookedOn{}, make([]*bookedOn, len(s.part.Rows))
	for i := range s.part.Rows {
		row := &s.part.Rows[i]
		name := bookedTitle{s.homes[row.Heading], s.jobName(&row.Work)}
		if byName[name] == nil {
			byName[name] = &bookedOn{bookedTitle: name}
			order = append(order, byName[name])
		}
		ofRows[i] = byName[name]
		ofRows[i].describe(row)
	}
	renamed, taken, tickets := s.renamedJobs(byName), s.takenJobs(), map[string]history.JobID{}
	for _, job := range order {
		if s.stopped() {
			break
		}
		known := cmp.Or(s.jobs.ticket(job.work.Ticket), s.jobs.booked[job.bookedTitle], renamed[job.bookedTitle])
		if known != nil {
			job.id = known.Job
			s.restateJob(known, job.project, job.work, true)
			continue
		}
		if job.id = tickets[job.title]; job.id == 0 {
			job.id = s.newJob(s.books[job.project], &job.work, true, taken)
		}
		if job.work.Ticket != nil { // its entries may stand under two projects
			tickets[job.title] = job.id
		}
		s.addJobRow(job.id, job.project, s.seriesForNewRows(), job.work, true)
	}
	ids := make([]history.JobID, len(ofRows))
	for i, job := range ofRows {
		ids[i] = job.id
	}
	return ids
}

// describe takes what an entry says about its job. An estimate recurs on each entry.
func (b *bookedOn) describe(row *importer.Row) {
	said := source.Work{
		Title: row.Title, Type: row.Type, State: row.State, Estimated: row.Estimated, Ticket: row.Ticket,
	}
	if row.Ticket == nil {
		said.Title, said.Type = cmp.Or(b.work.Title, row.Title), cmp.Or(b.work.Type, row.Type)
	}
	b.work = said.Over(b.work)
}

// renamedJobs finds the stored titles whose entries have all moved to one new title, by that title.
func (s *sheet) renamedJobs(present map[bookedTitle]*bookedOn) map[bookedTitle]*source.Job {
	type fate struct {
		to        bookedTitle
		moved     int
		scattered bool
	}
	fates := map[*source.Job]*fate{}
	for _, l := range s.stored {
		job := s.jobs.byID[l.entry.Job]
		if l.match == nil || isTicket(l) || isTicket(l.match) || present[bookedTitle{l.project, l.job}] != nil {
			continue
		}
		to := bookedTitle{l.match.project, l.match.job}
		if fates[job] == nil {
			fates[job] = &fate{to: to}
		}
		fates[job].moved++
		fates[job].scattered = fates[job].scattered || to != fates[job].to || to.project != l.project
	}
	renamed, entries := map[bookedTitle]*source.Job{}, map[history.JobID]int{}
	for i := 0; i < len(s.related) && len(fates) > 0; i++ {
		for j := range s.related[i].Entries {
			entries[s.related[i].Entries[j].Job]++
		}
	}
	for job, f := range fates {
		first := renamed[f.to] == nil || job.ID < renamed[f.to].ID
		if !f.scattered && first && (f.moved == entries[job.Job] || f.moved >= fewestToRename) {
			renamed[f.to] = job
		}
	}
	return renamed
}

// count notes what becomes of a stored row that the sheet has too.
func (s *sheet) count(stored *line, after Place, moved bool) {
	estimated, actual := after.Estimated.Value-stored.estimated.Value, after.Actual.Value-stored.actual.Value
	changed := !sameHours(after.Estimated, stored.estimated) || !sameHours(after.Actual, stored.actual)
	if changed {
		s.Changed.add(estimated, actual, s.example(stored, after))
	}
	switch {
	case moved:
		s.Moved.add(after.Estimated.Value, after.Actual.Value, s.example(stored, after))
	case !changed:
		s.Unchanged.add(after.Estimated.Value, after.Actual.Value, nil)
	}
}

func (s *sheet) example(stored *line, after Place) func() Example {
	return func() Example {
		example := Example{Day: stored.day, Before: s.placeOf(stored), After: after}
		if stored.match != nil {
			example.NewDay = stored.match.day
		}
		if stored.entry != nil {
			example.Person = stored.entry.Person
		}
		return example
	}
}

func (s *sheet) placeOf(stored *line) Place {
	job := stored.listed
	if job == nil {
		job = s.jobs.byID[stored.entry.Job]
	}
	place := Place{Project: s.labelOf(stored.project), Estimated: stored.estimated, Actual: stored.actual}
	if job != nil { // a ticket may be described in a project that the sheet has no part in
		place.Job = job.Title
	}
	return place
}

func (p *planner) labelOf(project history.ProjectID) string {
	h, _ := p.books[project].heading()
	return h.Label()
}
