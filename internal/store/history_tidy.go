package store

import (
	"cmp"
	"context"
	"strconv"
)

// pagesPerTransaction is how much of the file is given back to the disk at a time.
const pagesPerTransaction = 400

// TidyHistory deletes what a change to the history has left that was cut short.
func (s *Store) TidyHistory(ctx context.Context) error {
	return s.inTurn(ctx, historyLock, func() error { return s.tidy(ctx) })
}

// tidy takes back the staged rows of a change that was not finished, deletes the rows that nothing can
// bring back, and gives their room back to the disk. The caller has the history's turn.
func (s *Store) tidy(ctx context.Context) error {
	if err := s.releaseReserve(); err != nil {
		return err
	}
	var revision int64
	var untidy int
	err := s.readers.QueryRowContext(ctx, `SELECT revision, untidy FROM history_state`).Scan(&revision, &untidy)
	if err != nil || untidy == 0 {
		return err
	}
	w := &historyWriter{Store: s, ctx: ctx, tidying: true}
	if untidy == staged {
		w.pause() // on a full disk the log must be emptied first, so that its room can be used again
		w.takeBackStaged(revision)
	}

	const unreplaced = `until <= ?1 AND id NOT IN (SELECT row_id FROM replacements)`
	w.repeat(`DELETE FROM entry_rows`, "entry_rows", unreplaced, revision, 1)
	w.repeat(`DELETE FROM job_rows`, "job_rows", unreplaced, revision, 1)
	// A project without rows keeps its last headings, by which it is known if it is imported again.
	w.repeat(`DELETE FROM project_rows`, "project_rows r", unreplaced+`
		AND EXISTS (SELECT 1 FROM project_rows WHERE project_id = r.project_id AND until IS NULL)`, revision, 1)
	w.repeat(`DELETE FROM project_versions`, "project_versions", `until <= ?1`, revision, jobsPerProject)
	w.shrink()
	w.exec(`UPDATE history_state SET untidy = 0`)
	w.commit()
	return w.err
}

// jobsPerProject is roughly how many rows go with a project's version.
const jobsPerProject = 10

func (w *historyWriter) takeBackStaged(revision int64) {
	w.repeat(`DELETE FROM project_versions`, "project_versions", `since > ?1 ORDER BY rowid DESC`, revision,
		jobsPerProject)
	for _, table := range []string{
		"replacements", "ticket_keys", "job_keys", "entry_rows", "job_rows", "project_rows", "source_projects",
	} {
		w.repeat(`DELETE FROM `+table, table, `since > ?1 ORDER BY rowid DESC`, revision, 1)
	}
	for _, table := range append([]string{"project_versions"}, rowTables...) {
		w.repeat(`UPDATE `+table+` SET until = NULL`, table, `until > ?1`, revision, 1)
	}
}

// repeat runs a statement on the rows that meet a condition, a transaction's worth at a time.
// Weight is the rows that each stands for.
func (w *historyWriter) repeat(statement, from, where string, revision int64, weight int) {
	for most := int64(rowsPerTransaction / weight); ; {
		changed := w.exec(statement+` WHERE rowid IN (SELECT rowid FROM `+from+` WHERE `+where+` LIMIT ?2)`,
			revision, most)
		if changed == most {
			w.freePages() // a database that has outgrown its room cannot take in its log before it has shrunk
		}
		if w.wrote(weight * int(changed)); changed < most {
			return
		}
	}
}

// shrink gives the file's free pages back to the disk, if they are many.
func (w *historyWriter) shrink() {
	for w.freePages() {
		w.wrote(rowsPerTransaction)
	}
	if w.commit(); w.shrunk {
		w.err = cmp.Or(w.err, w.truncateLog(w.ctx))
	}
}

// freePages takes some free pages out of the file, and reports whether there were enough to do so.
func (w *historyWriter) freePages() bool {
	var free int
	if w.begin() != nil {
		w.err = w.tx.QueryRowContext(w.ctx, `
			SELECT iif((SELECT auto_vacuum FROM pragma_auto_vacuum), freelist_count, 0)
			FROM pragma_freelist_count`).Scan(&free)
	}
	if free < pagesPerTransaction/8 {
		return false
	}
	// The pragma frees a page for each row that is read from it.
	w.err = each(w.ctx, w.tx, nil, func() {}, `PRAGMA incremental_vacuum(`+strconv.Itoa(pagesPerTransaction)+`)`)
	w.shrunk = true
	return true
}

// truncateLog empties the write-ahead log, unless that would mean waiting for a reader.
func (s *Store) truncateLog(ctx context.Context) error {
	_, err := s.writer.ExecContext(ctx, `PRAGMA busy_timeout = 20; PRAGMA wal_checkpoint(TRUNCATE)`)
	_, resetErr := s.writer.ExecContext(context.WithoutCancel(ctx), `PRAGMA busy_timeout = `+busyTimeout)
	return cmp.Or(err, resetErr)
}
