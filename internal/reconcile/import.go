package reconcile

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"precedent/internal/consolidate"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/source"
)

// Request is files to import together.
type Request struct {
	Batches []importer.Batch
	// Finish holds the keys or titles of running projects to declare finished, or importer.All.
	Finish []string
	Record source.Import // who imports them and when; without an ID, it gets the next
	Feed   *Feed         // nil for files
	// MostJobs bounds the jobs that it may add or change, and so its memory. A ticket counts twice. 0 sets no bound.
	MostJobs int
}

// Imported is what an import does. It must not be stored while it has questions.
type Imported struct {
	*Outcome
	Summary
	Questions []Question
	Fed       *Feed // the request's, with the source and the homes that were found
}

// importing is an import while it is worked out.
type importing struct {
	*planner
	*Imported
	id    source.ImportID
	today history.Date
	// named lists the projects of the files, and unmatched those of them that other sources may know.
	named     map[history.ProjectID]bool
	unmatched []arrival
	// continued holds the series that a file of this import has continued or begun.
	continued map[source.SeriesID]bool
	declined  map[[2]history.ProjectID]bool // pairs of projects that are not the same work
	feed      *feeding

	jobsAdded, mostJobs int
}

// arrival is a project that a file has brought or renamed.
type arrival struct {
	project history.ProjectID
	file    int
	answers *importer.Answers
}

// Import sets files against the stored history.
func Import(ctx context.Context, stored History, request Request) (*Imported, error) {
	imported, err := plan(ctx, stored, request, nil)
	if err != nil {
		return nil, err
	}
	finished, err := imported.toFinish(ctx, stored, request.Finish)
	if err == nil && len(finished) > 0 {
		imported, err = plan(ctx, stored, request, finished)
	}
	if err != nil {
		return nil, err
	}
	if request.Feed != nil {
		if imported.Repeated {
			return imported, nil
		}
		request.Feed = &Feed{Projects: request.Feed.Projects}
	}
	alone := imported.Outcome
	if imported.Change.Import.ID > 1 || imported.Before.Projects > 0 {
		fresh, err := plan(ctx, History{Reader: nothingStored{}, Rules: stored.Rules}, request, nil)
		if err != nil {
			return nil, err
		}
		alone = fresh.Outcome
	}
	imported.Read, imported.Largest = alone.After, largest(alone.Projects)
	imported.Change.Import.Totals = imported.Read
	return imported, nil
}

// ReadFile returns the history that importing a file by the defaults would give.
func ReadFile(ctx context.Context, path string) ([]history.Project, error) {
	batch, err := importer.ReadHistory(ctx, path)
	if err != nil {
		return nil, err
	}
	return Projects(ctx, time.Now(), batch)
}

// Projects returns the history that files alone give on a day.
func Projects(ctx context.Context, today time.Time, batches ...importer.Batch) ([]history.Project, error) {
	imported, err := plan(ctx, History{Reader: nothingStored{}},
		Request{Batches: batches, Record: source.Import{Made: today}}, nil)
	if err != nil {
		return nil, err
	}
	projects := make([]history.Project, len(imported.Projects))
	for i := range projects {
		projects[i] = imported.Projects[i].Project
	}
	return projects, imported.Err(batches)
}

func plan(ctx context.Context, stored History, request Request, finished []history.ProjectID) (*Imported, error) {
	p, err := newPlanner(ctx, stored)
	if err != nil {
		return nil, err
	}
	record := request.Record
	record.ID = cmp.Or(record.ID, p.ledger.Last.Import+1)
	p.change.Last.Import = max(record.ID, p.ledger.Last.Import)
	p.change.Import = &record
	im := &importing{
		planner: p, Imported: &Imported{}, id: record.ID, today: history.DateOf(record.Made),
		named: map[history.ProjectID]bool{}, continued: map[source.SeriesID]bool{}, mostJobs: request.MostJobs,
	}
	if request.Feed != nil {
		im.beginFeed(request.Feed)
	}
	known := true
	for i := range request.Batches {
		known = im.forgetOtherReading(&request.Batches[i]) && known
	}
	for _, s := range im.sheetsOf(request.Batches) {
		if p.stopped() {
			break
		}
		s.settleStandIn(request.Batches)
		s.reconcile()
	}
	if im.feed != nil && p.err == nil {
		im.endFeed()
	}
	if p.stopped() {
		return nil, p.err
	}
	im.joinSources()
	for _, id := range finished {
		p.decisions.Finishes = append(p.decisions.Finishes, source.Finish{Import: im.id, Project: id, Day: im.today})
	}
	// The files' projects are counted even if their rows are as before, to tell which of them are running.
	p.changed = slices.Concat(p.changed, finished, slices.Sorted(maps.Keys(im.named)))
	p.followNewestEntry()
	if im.Outcome, err = p.conclude(); err != nil {
		return nil, err
	}
	im.Repeated = known && len(p.change.Counted)+len(p.change.Removed) == 0 ||
		im.feed != nil && im.changesNothing(finished)
	im.Reverts = known && !im.Reread && im.Changed.Rows+im.Moved.Rows+im.Removed.Rows > 0
	im.summarise()
	return im.Imported, nil
}

// sheetsOf returns the files' sheets in their order, except that a file whose name marks it as a newer version
// follows the older, and a later timesheet an earlier one.
func (im *importing) sheetsOf(batches []importer.Batch) (sheets []*sheet) {
	var places []int
	var timesheets []*sheet
	order, ranks := make([]int, len(batches)), make([]int, len(batches))
	for i := range batches {
		order[i] = i
		_, ranks[i] = importer.SplitVersion(importer.BareName(batches[i].Name))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	for _, i := range order {
		for j := range batches[i].Parts {
			s := newSheet(im, i, &batches[i], &batches[i].Parts[j])
			if im.feed != nil {
				s.fed = im.feed.Projects[j]
			}
			if s.ofEntries {
				places, timesheets = append(places, len(sheets)), append(timesheets, s)
			}
			sheets = append(sheets, s)
		}
	}
	slices.SortStableFunc(timesheets, func(a, b *sheet) int { return cmp.Compare(a.file.Days.Last, b.file.Days.Last) })
	for i, place := range places {
		sheets[place] = timesheets[i]
	}
	return sheets
}

// forgetOtherReading ends the rows of a file that was imported before and read in another way,
// such as with another unit. It reports whether the file was imported before at all.
func (im *importing) forgetOtherReading(batch *importer.Batch) (known bool) {
	var stale source.RowSet
	isStale := func(file *source.File) bool {
		return file.Digest == batch.Digest && !agree(file.Reading, batch.Reading)
	}
	for i := range im.ledger.Files {
		file := &im.ledger.Files[i]
		if known = known || file.Digest == batch.Digest; isStale(file) {
			stale.AddAll(&file.Rows)
		}
	}
	if !known || batch.Digest == "" {
		return false
	}
	for i := range im.ledger.Files {
		if file := &im.ledger.Files[i]; file.Digest != batch.Digest {
			stale.RemoveAll(&file.Rows)
		}
	}
	books, ended := im.load(read(im.planner, im.Holding, stale.IDs())), len(im.change.Ended)
	for _, b := range books {
		im.keepKeys(b, &stale)
	}
	im.end(books, &stale)
	for _, row := range im.change.Ended[ended:] {
		im.change.Replacements = append(im.change.Replacements, source.Replacement{Import: im.id, Row: row})
		im.Reread = true
	}
	return true
}

// toFinish returns the running projects that names stand for. A name that no project has is refused.
func (imported *Imported) toFinish(ctx context.Context, stored History, names []string) ([]history.ProjectID, error) {
	var ids []history.ProjectID
	for _, p := range imported.Running {
		if slices.Contains(names, importer.All) || slices.Contains(names, p.Key) || slices.Contains(names, p.Name) {
			ids = append(ids, p.ID)
		}
	}
	for _, name := range names {
		isNamed := func(p consolidate.Project) bool { return p.Key == name || p.Title == name }
		if name == importer.All || slices.ContainsFunc(imported.Projects, isNamed) {
			continue
		}
		byKey, keyErr := stored.Keyed(ctx, []string{name})
		byName, err := stored.Search(ctx, source.Search{Names: []string{history.Fold(name)}})
		if err = cmp.Or(keyErr, err); err != nil {
			return nil, err
		}
		if len(byKey)+len(byName) == 0 {
			return nil, fault.New(fault.Invalid, "There is no project %q to declare finished.", name)
		}
	}
	return ids, nil
}
