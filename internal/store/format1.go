package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/source"
)

// Format1 is a database that still has the tables in which format 1 kept its history.
// Each step of converting it can be repeated, so a conversion that was cut short begins again.
type Format1 struct{ *Store }

// ConvertFormat1 runs convert if the database needs it. Other processes wait meanwhile.
func (s *Store) ConvertFormat1(ctx context.Context, convert func(Format1) error) error {
	ifNeeded := func(work func() error) error {
		var needed bool
		err := s.readers.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = 'bundles'`).Scan(&needed)
		if err != nil || !needed {
			return err
		}
		return work()
	}
	return ifNeeded(func() error {
		return s.inTurn(ctx, upgradeLock, func() error { return ifNeeded(func() error { return convert(Format1{s}) }) })
	})
}

// PendingImports lists the imports that have not been converted, oldest first.
func (f Format1) PendingImports(ctx context.Context) ([]source.Import, error) {
	return collect(ctx, f.readers, scanImport, `
		SELECT id, name, person, made, projects, jobs, estimated, actual FROM format1_imports
		WHERE id > (SELECT last_import FROM history_state) ORDER BY id`)
}

// ImportBundle returns the encoded rows of an import.
func (f Format1) ImportBundle(ctx context.Context, id source.ImportID) ([]byte, error) {
	return f.bundle(ctx, `SELECT bundle_id FROM format1_imports WHERE id = ?`, id)
}

// HistoryBundle returns the encoded projects that all imports added up to.
func (f Format1) HistoryBundle(ctx context.Context) ([]byte, error) {
	return f.bundle(ctx, `SELECT bundle_id FROM imported_history`)
}

func (f Format1) bundle(ctx context.Context, selectID string, args ...any) (content []byte, _ error) {
	var part sql.RawBytes
	err := each(ctx, f.readers, []any{&part}, func() { content = append(content, part...) },
		`SELECT content FROM bundle_parts WHERE bundle_id = (`+selectID+`) ORDER BY id`, args...)
	return content, err
}

// GatherCustomers makes records of the customers that the rules, the rates and the offers name.
func (f Format1) GatherCustomers(ctx context.Context) error {
	return f.write(ctx, func(tx *sql.Tx) error {
		var mergesText, ratesText []byte
		err := tx.QueryRowContext(ctx, `
			SELECT coalesce(rules -> 'customers', 'null'),
				coalesce((SELECT value -> 'customers' FROM settings WHERE name = 'rates'), 'null')
			FROM care`).Scan(&mergesText, &ratesText)
		if err != nil {
			return err
		}
		var merges curation.Merges
		var rates []price.CustomerRate
		if err := cmp.Or(json.Unmarshal(mergesText, &merges), json.Unmarshal(ratesText, &rates)); err != nil {
			return err
		}
		if len(rates) > 0 {
			err = saveCustomerRates(ctx, tx, rates)
		}
		if err = cmp.Or(err, saveCustomerMerges(ctx, tx, nil, merges), linkOffers(ctx, tx)); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `
			UPDATE care SET rules = json_remove(rules, '$.customers');
			UPDATE settings SET value = json_remove(value, '$.customers') WHERE name = 'rates'`)
		return err
	})
}

// linkOffers gives each offer its customer, and each customer the address and the language that they were last
// written to in.
func linkOffers(ctx context.Context, tx *sql.Tx) error {
	type named struct {
		id       offer.ID
		customer history.Customer
	}
	scan := func(row scanner) (n named, err error) {
		err = row.Scan(&n.id, &n.customer.Name, &n.customer.Address, &n.customer.Language)
		return n, err
	}
	sent, err := collect(ctx, tx, scan, `
		SELECT offer_id, document ->> 'customer', document ->> 'address', document ->> 'language' FROM revisions
		ORDER BY id`)
	for i := 0; i < len(sent) && err == nil; i++ {
		err = addressCustomer(ctx, tx, sent[i].customer)
	}
	if err != nil {
		return err
	}
	offers, err := collect(ctx, tx, scan, `SELECT id, customer, '', '' FROM offers ORDER BY id`)
	for i := 0; i < len(offers) && err == nil; i++ {
		var id history.CustomerID
		if id, err = customerID(ctx, tx, offers[i].customer.Name); err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE offers SET customer_id = ? WHERE id = ?`, nullable(id), offers[i].id)
		}
	}
	return err
}

// Renumber gives projects and jobs other IDs, wherever the history names them.
func (f Format1) Renumber(ctx context.Context, projects, jobs [][2]int64) error {
	w := &historyWriter{Store: f.Store, ctx: ctx, finishing: true}
	w.exec(`PRAGMA defer_foreign_keys = 1`)
	renumber := func(ids [][2]int64, columns ...[2]string) {
		w.exec(`CREATE TEMP TABLE renumbered (was INTEGER PRIMARY KEY, now INTEGER NOT NULL)`)
		insert(w, "INSERT INTO renumbered", "was, now", ids, func(id *[2]int64, row []any) []any {
			return append(row, id[0], id[1])
		})
		for _, c := range columns {
			w.exec(`UPDATE ` + c[0] + ` SET ` + c[1] + ` = now FROM renumbered WHERE ` + c[1] + ` = was`)
		}
		w.exec(`DROP TABLE renumbered`)
	}
	columns := [][2]string{{"source_projects", "id"}, {"source_projects", "whole_id"}, {"project_merges", "into_id"}}
	for _, table := range []string{
		"project_rows", "job_rows", "entry_rows", "job_keys", "ticket_keys", "project_merges", "finishes",
		"project_versions", "project_reports",
	} {
		columns = append(columns, [2]string{table, "project_id"})
	}
	renumber(projects, columns...)
	columns = [][2]string{{"job_aliases", "into_id"}}
	for _, table := range []string{"job_rows", "entry_rows", "job_keys", "job_versions", "job_aliases"} {
		columns = append(columns, [2]string{table, "job_id"})
	}
	renumber(jobs, columns...)
	w.commit()
	return w.err
}

// WorkedOffers returns the offers that have had a key in the history or from a tracker, oldest first.
func (f Format1) WorkedOffers(ctx context.Context) ([]*offer.Offer, error) {
	return collect(ctx, f.readers, scanOffer,
		`SELECT `+offerColumns+` FROM offers WHERE document ->> '$.outcome.project_key' IS NOT NULL ORDER BY id`)
}

// ConvertOffer stores a change to the history together with an offer's new document, which it does not log.
func (f Format1) ConvertOffer(ctx context.Context, o *offer.Offer, plan Plan) error {
	return f.changeHistory(ctx, plan, func(tx *sql.Tx) error {
		document, err := json.Marshal(o)
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE offers SET document = ? WHERE id = ?`, string(document), o.ID)
		}
		return err
	})
}

// Finish stores a last change, notes which projects are then outdated, and drops format 1's tables.
func (f Format1) Finish(ctx context.Context, outdated []history.ProjectID, plan Plan) error {
	err := f.changeHistory(ctx, plan, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO outdated_projects SELECT value FROM json_each(?)`,
			list(outdated))
		if err != nil {
			return err
		}
		// The history is the same as before, so a replay of it is not stale. How its files were read is not known.
		_, err = tx.ExecContext(ctx, `
			UPDATE history_version SET version = (SELECT version FROM imported_history);
			UPDATE history_state SET last_import = max(last_import, coalesce(
				(SELECT seq FROM sqlite_sequence WHERE name = 'format1_imports'), 0));
			UPDATE import_files SET reading = '';
			DROP TABLE imported_history; DROP TABLE format1_imports; DROP TABLE bundle_parts; DROP TABLE bundles`)
		return err
	})
	var shrinks bool
	if err == nil {
		err = f.writer.QueryRowContext(ctx, `SELECT auto_vacuum != 0 FROM pragma_auto_vacuum`).Scan(&shrinks)
	}
	if err == nil && !shrinks {
		// Without room for a copy the file stays as large as it is, and its free pages are used again.
		_, _ = f.writer.ExecContext(ctx, shrinkable)
		err = f.truncateLog(ctx)
	}
	return err
}
