package sources

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
)

// ImportResult says what an import did, or would do.
type ImportResult struct {
	ID source.ImportID // 0 if nothing was stored
	// Imported is nil while a file cannot be read.
	*reconcile.Imported
	readFiles
}

type readFiles struct {
	Readings []*importer.Reading
	Earlier  []*EarlierImport // for each of the readings; nil for a file that is new

	// With these, the files are read again just as they were.
	reader  importer.Reader
	files   []importer.File
	rowless bool // the readings' batches have no parts
}

// lightened returns the readings of large files without their rows, which take more memory than the files.
func (r readFiles) lightened() readFiles {
	if r.rowless = sizeOf(r.files) > largeSize; r.rowless {
		r.Readings = slices.Clone(r.Readings)
		for i, reading := range r.Readings {
			r.Readings[i] = new(*reading)
			r.Readings[i].Batch.Parts = nil
		}
	}
	return r
}

// withRows returns the readings with their rows, and reads the files for that if it must.
func (r readFiles) withRows(ctx context.Context, progress func(done, total int)) (_ readFiles, err error) {
	if !r.rowless {
		return r, nil
	}
	r.Readings, r.rowless = make([]*importer.Reading, len(r.files)), false
	for i, file := range r.files {
		reader := r.reader
		if progress != nil {
			reader.Progress = func(done, total int) {
				progress((i*readingSteps+done*readingSteps/total)/len(r.files), importSteps)
			}
		}
		if r.Readings[i], err = reader.Read(ctx, file); err != nil {
			return r, err
		}
	}
	return r, nil
}

// Ready reports whether every file can be read and every question is answered.
func (r *ImportResult) Ready() bool { return r.Imported != nil && len(r.Questions) == 0 }

// HasMapping reports whether anything was decided that is worth saving for files with the same header.
func (r *ImportResult) HasMapping() bool {
	return slices.ContainsFunc(r.Readings, func(reading *importer.Reading) bool {
		return slices.ContainsFunc(reading.Mappings, func(m importer.Mapping) bool { return m.ForHeader().Decided() })
	})
}

// Err says why the files cannot be imported as they stand, if so.
func (r *ImportResult) Err() error {
	batches, err := importer.Batches(r.Readings)
	if err != nil {
		return err
	}
	return r.Imported.Err(batches)
}

// Progress is counted in thousandths, of which reading takes these.
const importSteps, readingSteps = 1000, 600

// Import reads files and stores them as one import, all or nothing. It declares the running projects
// with the keys or titles in finish to be finished. Progress may be nil.
func (s *Sources) Import(
	ctx context.Context, files []importer.File, finish []string, progress func(done, total int),
) (*ImportResult, error) {
	return s.ImportAsking(ctx, files, finish, progress, nil)
}

// AskDay asks when the work in a file without dates was done. The answer may be no day.
type AskDay func(file string) (history.Date, error)

// ImportAsking is Import, and first asks about each new file that has no dates, unless ask is nil.
func (s *Sources) ImportAsking(
	ctx context.Context, files []importer.File, finish []string, progress func(done, total int), ask AskDay,
) (*ImportResult, error) {
	return s.queue.take(ctx, files, func() (*ImportResult, error) {
		read, err := s.read(ctx, files, progress)
		if err == nil && ask != nil {
			err = read.askDays(ctx, ask)
		}
		if err != nil {
			return nil, err
		}
		return s.storeReadings(ctx, read, finish, progress)
	})
}

func (r readFiles) askDays(ctx context.Context, ask AskDay) (err error) {
	if _, err := importer.Batches(r.Readings); err != nil {
		return err
	}
	for i, file := range r.files {
		if r.Earlier[i] != nil || !slices.ContainsFunc(r.Readings[i].Sheets, (*importer.Report).LacksDay) {
			continue
		}
		if file.Options.Dated, err = ask(file.Name); err != nil {
			return err
		}
		if r.Readings[i], err = r.reader.Read(ctx, file); err != nil {
			return err
		}
	}
	return nil
}

// Preview says what Import would do, and stores nothing. If a file is refused, the result has only the readings.
func (s *Sources) Preview(
	ctx context.Context, files []importer.File, progress func(done, total int),
) (*ImportResult, error) {
	return s.queue.take(ctx, files, func() (*ImportResult, error) {
		read, err := s.read(ctx, files, progress)
		if err != nil {
			return nil, err
		}
		return s.previewReadings(ctx, read)
	})
}

func (s *Sources) previewReadings(ctx context.Context, read readFiles) (_ *ImportResult, err error) {
	result := &ImportResult{readFiles: read.lightened()}
	batches, refusal := importer.Batches(read.Readings)
	if refusal == nil {
		err = s.ledger.Preview(ctx, func(stored reconcile.History) (err error) {
			result.Imported, err = reconcile.Import(ctx, stored, s.request(ctx, batches, nil))
			return err
		})
	}
	result.lighten()
	return result, err
}

func (s *Sources) request(ctx context.Context, batches []importer.Batch, finish []string) reconcile.Request {
	names := make([]string, len(batches))
	for i := range batches {
		names[i] = batches[i].Name
	}
	signed := s.ledger.Signed(ctx, history.Event{})
	record := source.Import{Name: strings.Join(names, ", "), Person: signed.Person, Made: signed.At}
	return reconcile.Request{Batches: batches, Finish: finish, Record: record, MostJobs: MaxJobs}
}

func (s *Sources) read(
	ctx context.Context, files []importer.File, progress func(done, total int),
) (read readFiles, _ error) {
	if len(files) == 0 {
		return read, fault.New(fault.Invalid, "Choose a file to import.")
	}
	week, err := s.Workweek(ctx)
	if err != nil {
		return read, err
	}
	mappings, err := s.Mappings(ctx)
	if err != nil {
		return read, err
	}
	reader := importer.Reader{Week: week, Saved: map[string]importer.Options{}}
	for _, mapping := range mappings {
		var options importer.Options
		if err := json.Unmarshal(mapping.Options, &options); err != nil {
			return read, err
		}
		reader.Saved[mapping.Signature] = options
	}
	read = readFiles{
		Earlier: make([]*EarlierImport, len(files)), reader: reader, files: slices.Clone(files), rowless: true,
	}
	for i := range read.files {
		if read.Earlier[i], err = s.recall(ctx, &read.files[i]); err != nil {
			return read, err
		}
	}
	return read.withRows(ctx, progress)
}

func (s *Sources) storeReadings(
	ctx context.Context, read readFiles, finish []string, progress func(done, total int),
) (*ImportResult, error) {
	batches, err := importer.Batches(read.Readings)
	if err != nil {
		return nil, err
	}
	if progress != nil {
		progress(readingSteps, importSteps)
	}
	light := read.lightened()
	result, err := s.storeBatches(ctx, batches, finish)
	result.readFiles = light
	if err != nil {
		return result, err
	}
	return result, s.learn(ctx)
}

func (s *Sources) storeBatches(ctx context.Context, batches []importer.Batch, finish []string) (*ImportResult, error) {
	result, request := &ImportResult{}, s.request(ctx, batches, finish)
	event := history.Event{Action: history.Imported, Subject: request.Record.Name}
	err := s.ledger.Change(ctx, event, func(stored reconcile.History) (_ *reconcile.Outcome, err error) {
		if result.Imported, err = reconcile.Import(ctx, stored, request); err != nil || result.Repeated {
			return nil, err
		}
		result.ID = result.Change.Import.ID
		return result.Outcome, result.Imported.Err(batches)
	})
	result.lighten()
	return result, err
}

// lighten drops the change and its projects. They are large, and a result outlasts learning or waits for hours.
func (r *ImportResult) lighten() {
	if r.Imported != nil {
		r.Change, r.Projects = nil, nil
	}
}
