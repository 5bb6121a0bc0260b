package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// rowsPerTransaction keeps a transaction of staged rows to about a frame.
	rowsPerTransaction = 5000
	rowsPerStatement   = 25
	// reserveSize is the room on the disk that is held back while rows are staged. Should they fill
	// the disk, it lets them be deleted again, which SQLite cannot do without writing.
	reserveSize = 4 << 20
	reserveFile = FileName + "-reserve"
)

// staged is the value of history_state.untidy while a change has rows that do not count yet.
const staged = 2

// historyWriter writes one change to the history. It commits whenever enough rows are staged, unless it is
// finishing. The first failure stands, and later statements do nothing.
type historyWriter struct {
	*Store
	ctx             context.Context
	revision        int64 // that the change will have
	tx              *sql.Tx
	began           time.Time
	written         int // rows in this transaction
	finishing       bool
	reserved        bool
	tidying, shrunk bool
	err             error
}

// begin returns the open transaction, or nil after a failure.
func (w *historyWriter) begin() *sql.Tx {
	if w.err == nil && w.tx == nil {
		w.tx, w.err = w.writer.BeginTx(w.ctx, nil)
		w.began, w.written = time.Now(), 0
	}
	if w.err != nil {
		return nil
	}
	return w.tx
}

// exec runs a statement, and returns how many rows it changed.
func (w *historyWriter) exec(query string, args ...any) (changed int64) {
	if tx := w.begin(); tx != nil {
		var result sql.Result
		if result, w.err = tx.ExecContext(w.ctx, query, args...); w.err == nil {
			changed, w.err = result.RowsAffected()
		}
	}
	return changed
}

// wrote counts rows towards the transaction, and ends it if they are enough.
func (w *historyWriter) wrote(rows int) {
	if w.written += rows; w.finishing || w.written < rowsPerTransaction || w.err != nil {
		return
	}
	if !w.reserved && !w.tidying {
		w.exec(`UPDATE history_state SET untidy = ?`, staged)
		w.err, w.reserved = cmp.Or(w.err, w.holdReserve()), true
	}
	w.pause()
	giveWay(w.began)
}

// pause commits, and moves the log into the database. That fails as soon as the database cannot grow,
// which ends the staging of rows but not their deletion.
func (w *historyWriter) pause() {
	w.commit()
	if _, err := w.writer.ExecContext(w.ctx, `PRAGMA wal_checkpoint(PASSIVE)`); !w.tidying {
		w.err = cmp.Or(w.err, err)
	}
}

func (w *historyWriter) commit() {
	if w.tx == nil {
		return
	}
	if w.err == nil {
		w.err = w.tx.Commit()
	}
	_ = w.tx.Rollback() // does nothing after a commit
	w.tx = nil
}

// giveWay pauses after a transaction. SQLite has no queue: a writer in another process only polls for a free moment.
func giveWay(began time.Time) { time.Sleep(min(time.Since(began), 8*time.Millisecond)) }

func (s *Store) holdReserve() error {
	content := make([]byte, reserveSize)
	_, _ = rand.Read(content) // never fails; a file system would compress zeros away
	return os.WriteFile(filepath.Join(s.dir, reserveFile), content, 0o600)
}

func (s *Store) releaseReserve() error {
	if err := os.Remove(filepath.Join(s.dir, reserveFile)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// insert writes items as rows, many to a statement. Values appends an item's columns to a list.
func insert[T any](w *historyWriter, into, columns string, items []T, values func(*T, []any) []any) {
	rows := newInserter(w, into, columns)
	for i := range items {
		rows.add(values(&items[i], rows.values))
	}
	rows.flush()
}

// inserter collects rows for one table.
type inserter struct {
	*historyWriter
	head, tuple string
	values      []any
	rows        int
	statement   *sql.Stmt // for a full set of rows
	preparedIn  *sql.Tx
}

func newInserter(w *historyWriter, into, columns string) *inserter {
	tuple := "(?" + strings.Repeat(",?", strings.Count(columns, ",")) + ")"
	return &inserter{historyWriter: w, head: into + " (" + columns + ") VALUES " + tuple, tuple: "," + tuple}
}

// add takes the list of values, with one more row's appended to it.
func (n *inserter) add(values []any) {
	if n.values, n.rows = values, n.rows+1; n.rows == rowsPerStatement {
		n.flush()
	}
}

func (n *inserter) flush() {
	if n.rows == 0 {
		return
	}
	query := func() string { return n.head + strings.Repeat(n.tuple, n.rows-1) }
	if tx := n.begin(); n.rows < rowsPerStatement {
		n.exec(query(), n.values...)
	} else if tx != nil {
		if n.preparedIn != tx { // a transaction closes its statements when it ends
			n.statement, n.err = tx.PrepareContext(n.ctx, query())
			n.preparedIn = tx
		}
		if n.err == nil {
			// A context that can be cancelled costs the driver a goroutine for each call. The transaction has it.
			_, n.err = n.statement.ExecContext(context.WithoutCancel(n.ctx), n.values...)
		}
	}
	n.wrote(n.rows)
	n.values, n.rows = n.values[:0], 0
}
