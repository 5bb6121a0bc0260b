package sources

import (
	"context"
	"encoding/json"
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
	Readings []*importer.Reading
}

// Ready reports whether every file can be read and every question is answered.
func (r *ImportResult) Ready() bool { return r.Imported != nil && len(r.Questions) == 0 }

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
	readings, err := s.read(ctx, files, progress)
	if err != nil {
		return nil, err
	}
	return s.storeReadings(ctx, readings, finish, progress)
}

// Preview says what Import would do, and stores nothing. If a file is refused, the result has only the readings.
func (s *Sources) Preview(
	ctx context.Context, files []importer.File, progress func(done, total int),
) (*ImportResult, error) {
	readings, err := s.read(ctx, files, progress)
	if err != nil {
		return nil, err
	}
	return s.previewReadings(ctx, readings)
}

func (s *Sources) previewReadings(ctx context.Context, readings []*importer.Reading) (_ *ImportResult, err error) {
	result := &ImportResult{Readings: readings}
	batches, refusal := importer.Batches(readings)
	if refusal == nil {
		err = s.ledger.Preview(ctx, func(stored reconcile.History) (err error) {
			result.Imported, err = reconcile.Import(ctx, stored, s.request(ctx, batches, nil))
			return err
		})
	}
	if result.Imported != nil {
		result.Change, result.Projects = nil, nil // they are large, and an upload waits for hours
	}
	return result, err
}

func (s *Sources) request(ctx context.Context, batches []importer.Batch, finish []string) reconcile.Request {
	names := make([]string, len(batches))
	for i := range batches {
		names[i] = batches[i].Name
	}
	signed := s.ledger.Signed(ctx, history.Event{})
	record := source.Import{Name: strings.Join(names, ", "), Person: signed.Person, Made: signed.At}
	return reconcile.Request{Batches: batches, Finish: finish, Record: record}
}

func (s *Sources) read(
	ctx context.Context, files []importer.File, progress func(done, total int),
) ([]*importer.Reading, error) {
	if len(files) == 0 {
		return nil, fault.New(fault.Invalid, "Choose a file to import.")
	}
	week, err := s.Workweek(ctx)
	if err != nil {
		return nil, err
	}
	mappings, err := s.Mappings(ctx)
	if err != nil {
		return nil, err
	}
	reader := importer.Reader{Week: week, Saved: map[string]importer.Options{}}
	for _, mapping := range mappings {
		var options importer.Options
		if err := json.Unmarshal(mapping.Options, &options); err != nil {
			return nil, err
		}
		reader.Saved[mapping.Signature] = options
	}
	readings := make([]*importer.Reading, len(files))
	for i, file := range files {
		if progress != nil {
			reader.Progress = func(done, total int) {
				progress((i*readingSteps+done*readingSteps/total)/len(files), importSteps)
			}
		}
		if readings[i], err = reader.Read(ctx, file); err != nil {
			return nil, err
		}
	}
	return readings, nil
}

func (s *Sources) storeReadings(
	ctx context.Context, readings []*importer.Reading, finish []string, progress func(done, total int),
) (*ImportResult, error) {
	batches, err := importer.Batches(readings)
	if err != nil {
		return nil, err
	}
	if progress != nil {
		progress(readingSteps, importSteps)
	}
	result, err := s.storeBatches(ctx, batches, finish)
	result.Readings = readings
	return result, err
}

func (s *Sources) storeBatches(ctx context.Context, batches []importer.Batch, finish []string) (*ImportResult, error) {
	result, request := &ImportResult{}, s.request(ctx, batches, finish)
	event := history.Event{Action: history.Imported, Subject: request.Record.Name}
	return result, s.change(ctx, event, func(stored reconcile.History) (_ *reconcile.Outcome, err error) {
		if result.Imported, err = reconcile.Import(ctx, stored, request); err != nil || result.Repeated {
			return nil, err
		}
		result.ID = result.Change.Import.ID
		return result.Outcome, result.Imported.Err(batches)
	})
}
