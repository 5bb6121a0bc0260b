// Package tables estimates whole projects from tables, and plans what would make a project cheaper.
package tables

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"precedent/internal/app/snapshot"
	"precedent/internal/auth"
	"precedent/internal/cache"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/store"
	"precedent/internal/table"
	"precedent/internal/table/analysis"
	"precedent/internal/table/firm"
)

// HistoryTable is the ID of the table that is always there: the firm's own finished projects.
const HistoryTable = "history"

var historyCorrections = store.Setting[table.Corrections]{Name: "history-table"}

// cachedResults is how many results of one kind are kept. Each may hold a whole table or model.
const cachedResults = 6

// cachedCells is how many cells the open tables have between them. The largest table takes some 130 MB.
const cachedCells = 2 * table.MaxCells

func cellsOf(source table.Source) int { return len(source.Cells) * len(source.Header) }

// rememberedRequests is for how many tables the last comparison's choices are kept.
const rememberedRequests = 100

// Tables estimates whole projects from tables.
type Tables struct {
	store     *store.Store
	snapshots *snapshot.Snapshots
	now       func() time.Time

	correcting  sync.Mutex
	reading     *semaphore.Weighted        // see read
	sources     *cache.Cache[table.Source] // by table, so that a correction does not read the file again
	opened      *cache.Cache[*OpenTable]
	reports     *cache.Cache[*analysis.CheckReport]
	estimators  *cache.Cache[*analysis.Estimator]
	comparisons *cache.Cache[*analysis.Comparison]
	// requested has the comparison that was last run on each table.
	requested *cache.Cache[*CompareRequest]
}

// New returns the uploaded tables in a database, and the table of the history that the snapshots hold.
func New(db *store.Store, snapshots *snapshot.Snapshots, now func() time.Time) *Tables {
	return &Tables{
		store: db, snapshots: snapshots, now: now,
		reading:     semaphore.NewWeighted(1),
		sources:     cache.NewWeighed(cachedResults, cachedCells, cellsOf),
		opened:      cache.NewWeighed(cachedResults, cachedCells, func(o *OpenTable) int { return cellsOf(o.Source) }),
		reports:     cache.New[*analysis.CheckReport](cachedResults),
		estimators:  cache.New[*analysis.Estimator](cachedResults),
		comparisons: cache.New[*analysis.Comparison](cachedResults),
		requested:   cache.New[*CompareRequest](rememberedRequests),
	}
}

// TableSummary is an uploaded table in a list.
type TableSummary struct {
	ID, Name, Uploader string
	Rows               int
	Uploaded           time.Time
}

// OpenTable is a table as it is at one moment. It never changes.
type OpenTable struct {
	ID, Name string
	// Version differs whenever the table or its layout does.
	Version string
	Source  table.Source
	Layout  table.Layout
	// Table is nil if the source cannot be read by the layout. Problem then says why.
	Table   *table.Table
	Problem error
	// Strays are the cells that cannot be read, if they are the Problem.
	Strays table.Strays
	// LeftOut are the rows that leads took out of Table.
	LeftOut []table.Row

	corrections table.Corrections
	// usual is the history's own layout, and projects has the project of each of its rows.
	usual    table.Layout
	projects []history.ProjectID
}

// Project returns the past project that a row of the history's table stands for.
func (o *OpenTable) Project(row table.Row) (id history.ProjectID, ok bool) {
	if row.ID > len(o.projects) {
		return 0, false
	}
	return o.projects[row.ID-1], true
}

// List returns the uploaded tables, the newest first.
func (s *Tables) List(ctx context.Context) ([]TableSummary, error) {
	stored, err := s.store.Tables(ctx)
	summaries := make([]TableSummary, len(stored))
	for i, t := range stored {
		summaries[i] = TableSummary{strconv.FormatInt(t.ID, 10), t.Name, t.Uploader, t.Rows, t.Uploaded}
	}
	return summaries, err
}

// Upload stores a file that can be read as a table, with a guess at its effort and size, and returns its ID.
func (s *Tables) Upload(ctx context.Context, name string, file []byte) (string, error) {
	name = cmp.Or(fmt.Sprintf("%.120s", history.Tidy(name)), "Table")
	source, err := s.read(ctx, file)
	if kind := fault.KindOf(err); kind != fault.Unexpected {
		return "", fault.New(kind, "%s: %s.", name, fault.Message(err))
	} else if err != nil {
		return "", err
	}
	layout, err := table.Propose(source, "", "")
	if err != nil {
		return "", err
	}
	corrections, err := json.Marshal(layout.Corrections())
	if err != nil {
		return "", err
	}
	id, err := s.store.AddTable(ctx, store.Table{
		Name: name, Rows: len(source.Cells), Corrections: corrections,
		Uploader: auth.ActorFrom(ctx).Name, Uploaded: s.now(),
	}, file)
	if err != nil {
		return "", err
	}
	s.sources.Add(strconv.FormatInt(id, 10), source)
	return strconv.FormatInt(id, 10), nil
}

// read lets large files take turns, since reading one takes many times its size in memory.
func (s *Tables) read(ctx context.Context, file []byte) (table.Source, error) {
	const small = 1 << 20
	if len(file) > small {
		if err := s.reading.Acquire(ctx, 1); err != nil {
			return table.Source{}, err
		}
		defer s.reading.Release(1)
	}
	return table.Read(file)
}

// Open returns a table that is ready to estimate from.
func (s *Tables) Open(ctx context.Context, id string) (*OpenTable, error) {
	open, err := s.Inspect(ctx, id)
	if err == nil && open.Problem != nil {
		return nil, fault.New(fault.Invalid, "%s Correct the table's columns first.", fault.Message(open.Problem))
	}
	return open, err
}

// Inspect returns a table even if its columns must be corrected before it can be used.
func (s *Tables) Inspect(ctx context.Context, id string) (*OpenTable, error) {
	if id == HistoryTable {
		return s.inspectHistory(ctx)
	}
	stored, err := s.stored(ctx, id)
	if err != nil {
		return nil, err
	}
	var corrections table.Corrections
	if err := json.Unmarshal(stored.Corrections, &corrections); err != nil {
		return nil, err
	}
	open := OpenTable{ID: strconv.FormatInt(stored.ID, 10), Name: stored.Name}
	open.Version = tableVersion(stored.ID, corrections)
	return s.opened.Get(ctx, open.Version, func() (*OpenTable, error) {
		open.Source, err = s.sources.Get(ctx, open.ID, func() (table.Source, error) {
			file, err := s.store.TableFile(ctx, stored.ID)
			if err != nil {
				return table.Source{}, err
			}
			return s.read(ctx, file)
		})
		if err != nil {
			return nil, err
		}
		return open.corrected(corrections)
	})
}

func (s *Tables) stored(ctx context.Context, id string) (store.Table, error) {
	number, err := strconv.ParseInt(id, 10, 64)
	if err != nil {
		return store.Table{}, store.ErrNoTable
	}
	return s.store.Table(ctx, number)
}

func (s *Tables) inspectHistory(ctx context.Context) (*OpenTable, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	corrections, err := historyCorrections.Load(ctx, s.store)
	if err != nil {
		return nil, err
	}
	open := OpenTable{
		ID: HistoryTable, Name: "Our finished projects",
		Version: HistoryTable + tableVersion(records.Version, corrections),
	}
	return s.opened.Get(ctx, open.Version, func() (*OpenTable, error) {
		projects := firm.Recent(records.Evidence, firm.MaxRows)
		open.Source, open.usual = firm.Source(projects)
		for _, project := range projects {
			open.projects = append(open.projects, project.ID)
		}
		// The columns follow the history, so one that was chosen may be gone.
		gone := func(column string) bool { return open.usual.Index(column) < 0 }
		if gone(corrections.Effort) || corrections.Size != "" && gone(corrections.Size) {
			corrections.Effort, corrections.Size = open.usual.NameOf(table.UseEffort), open.usual.NameOf(table.UseSize)
		}
		return open.corrected(corrections)
	})
}

func tableVersion(number int64, corrections table.Corrections) string {
	return fmt.Sprintf("%d-%.8x", number, sha256.Sum256(fmt.Appendf(nil, "%#v", corrections)))
}

// corrected returns the same source, read as the corrections say.
func (o OpenTable) corrected(corrections table.Corrections) (*OpenTable, error) {
	source, layout := o.Source.Respelled(corrections.Respellings), o.usual
	if layout == nil || layout.NameOf(table.UseEffort) != corrections.Effort ||
		layout.NameOf(table.UseSize) != corrections.Size {
		var err error
		if layout, err = table.Guess(source, corrections.Effort, corrections.Size); err != nil {
			return nil, err
		}
	}
	o.corrections, o.Layout = corrections, corrections.Apply(layout)
	o.Strays, o.LeftOut = source.Strays(o.Layout), nil
	// The history is no file to mend, and one stray word in it must not cost the whole table.
	if corrections.StraysMissing || o.ID == HistoryTable {
		source, o.Strays = source.Blanked(o.Strays), nil
	}
	if o.Table, o.Problem = table.Build(source, o.Layout); o.Problem != nil {
		return &o, nil //nolint:nilerr // the problem is shown with the table
	}
	isOut := func(row table.Row) bool {
		_, found := slices.BinarySearch(corrections.LeftOut, o.Key(row))
		return found
	}
	o.LeftOut = o.Table.Where(isOut).Rows
	o.Table = o.Table.Where(func(row table.Row) bool { return !isOut(row) })
	return &o, nil
}

// Delete removes an uploaded table.
func (s *Tables) Delete(ctx context.Context, id string) error {
	stored, err := s.stored(ctx, id)
	if err != nil {
		return err
	}
	return s.store.DeleteTable(ctx, stored.ID)
}
