package sources

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/store"
)

// FinishAll stands for every running project that the files add to, among those to declare finished.
const FinishAll = "all"

// ImportResult says what an import did, or would do.
type ImportResult struct {
	ID int64 `json:"id"` // 0 if nothing was stored
	*importer.Summary
	Readings []*importer.Reading `json:"-"`
	Repeated bool                `json:"repeated"` // every file had been imported before, and read the same way
}

// ImportMapping is a saved way to read files with a certain header.
type ImportMapping = store.Mapping

// Progress is counted in thousandths, of which reading takes these.
const importSteps, readingSteps = 1000, 600

// Import reads files and stores them as one import, all or nothing. It declares the running projects
// with the keys or titles in finish to be finished. Progress may be nil.
func (s *Sources) Import(ctx context.Context, files []importer.File, finish []string, progress func(done, total int)) (*ImportResult, error) {
	readings, err := s.read(ctx, files, progress)
	if err != nil {
		return nil, err
	}
	return s.storeReadings(ctx, readings, finish, progress)
}

// Preview says what Import would do, and stores nothing. If a file is refused, the result has only the readings.
func (s *Sources) Preview(ctx context.Context, files []importer.File, progress func(done, total int)) (*ImportResult, error) {
	readings, err := s.read(ctx, files, progress)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(readings, func(r *importer.Reading) bool { return r.Err() != nil }) {
		return &ImportResult{Readings: readings}, nil
	}
	ledger, err := s.store.Ledger(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := s.plan(ctx, ledger, readings, nil)
	if err != nil {
		return nil, err
	}
	return plan.result, nil
}

// ReadProjects returns the projects and jobs in files, and stores nothing.
func (s *Sources) ReadProjects(ctx context.Context, files []importer.File) ([]history.Project, error) {
	readings, err := s.read(ctx, files, nil)
	if err != nil {
		return nil, err
	}
	batches, err := importer.Batches(readings)
	if err != nil {
		return nil, err
	}
	return importer.Build(batches), nil
}

func (s *Sources) read(ctx context.Context, files []importer.File, progress func(done, total int)) ([]*importer.Reading, error) {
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
	reader := importer.Reader{Week: week, Today: s.today(), Saved: map[string]importer.Options{}}
	for _, mapping := range mappings {
		reader.Saved[mapping.Signature] = mapping.Options
	}
	readings := make([]*importer.Reading, len(files))
	for i, file := range files {
		if progress != nil {
			reader.Progress = func(done, total int) { progress((i*readingSteps+done*readingSteps/total)/len(files), importSteps) }
		}
		if readings[i], err = reader.Read(ctx, file); err != nil {
			return nil, err
		}
	}
	return readings, nil
}

// importPlan is an import that is ready to be stored.
type importPlan struct {
	result   *ImportResult
	batches  []importer.Batch
	projects []history.Project
}

func (s *Sources) plan(ctx context.Context, ledger *store.Ledger, readings []*importer.Reading, finish []string) (*importPlan, error) {
	batches, err := importer.Batches(readings)
	if err != nil {
		return nil, err
	}
	before, err := s.store.ImportedProjects(ctx)
	if err != nil {
		return nil, err
	}
	plan := &importPlan{result: &ImportResult{Readings: readings}, batches: batches}
	plan.result.Repeated = !slices.ContainsFunc(batches, func(batch importer.Batch) bool { return !batch.Repeats(ledger.Batches) })
	plan.projects, plan.result.Summary = importer.Add(ledger.Batches, batches, before)
	if batches[0].Finish, err = keysToFinish(finish, plan.result.Running, plan.projects); len(batches[0].Finish) > 0 {
		plan.result.Repeated = false
		plan.projects, plan.result.Summary = importer.Add(ledger.Batches, batches, before)
	}
	return plan, err
}

func keysToFinish(names []string, running []importer.RunningProject, all []history.Project) ([]string, error) {
	unmatched := map[string]bool{}
	for _, name := range names {
		unmatched[name] = true
	}
	var keys []string
	for _, p := range running {
		if unmatched[FinishAll] || unmatched[p.Key] || unmatched[p.Name] {
			keys = append(keys, p.Key)
		}
	}
	delete(unmatched, FinishAll)
	for i := range all {
		delete(unmatched, all[i].Key)
		delete(unmatched, all[i].Title)
	}
	for name := range unmatched {
		return nil, fault.New(fault.Invalid, "There is no project %q to declare finished.", name)
	}
	return keys, nil
}

func (s *Sources) storeReadings(ctx context.Context, readings []*importer.Reading, finish []string, progress func(done, total int)) (result *ImportResult, err error) {
	var names []string
	for _, reading := range readings {
		names = append(names, filepath.Base(reading.Name))
	}
	err = s.revise(ctx, func(ledger *store.Ledger) error {
		plan, err := s.plan(ctx, ledger, readings, finish)
		if err != nil {
			return err
		}
		if result = plan.result; result.Repeated {
			return nil
		}
		if progress != nil {
			progress((readingSteps+importSteps)/2, importSteps)
		}
		listed := store.Import{Name: strings.Join(names, ", "), Person: auth.ActorFrom(ctx).Name, Made: s.now(), Totals: result.Totals}
		result.ID, err = s.store.AddImport(ctx, ledger.Revision, listed, plan.batches, plan.projects)
		return err
	})
	return result, err
}

// Mappings lists the saved mappings.
func (s *Sources) Mappings(ctx context.Context) ([]ImportMapping, error) {
	return s.store.Mappings(ctx)
}

// SaveMapping remembers how a file was read, for every later file with the same header.
func (s *Sources) SaveMapping(ctx context.Context, reading *importer.Reading) error {
	for _, report := range reading.Sheets {
		if report.Fault != "" {
			continue
		}
		if err := s.store.SaveMapping(ctx, store.Mapping{Signature: report.Signature, Name: filepath.Base(reading.Name), Options: reading.Options}); err != nil {
			return err
		}
	}
	return nil
}

// ForgetMapping deletes a saved mapping.
func (s *Sources) ForgetMapping(ctx context.Context, signature string) error {
	return s.store.DeleteMapping(ctx, signature)
}
