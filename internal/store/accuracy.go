package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"precedent/internal/history"
)

// Replay is a stored replay of history.
type Replay struct {
	Ran     time.Time
	Version int64 // of the history that was replayed
	Report  json.RawMessage
}

// LastReplay returns the stored replay. Its Report is nil if there has been none.
func (s *Store) LastReplay(ctx context.Context) (Replay, error) {
	replays, err := collect(ctx, s.readers, func(row scanner) (replay Replay, err error) {
		var ran int64
		err = row.Scan(&ran, &replay.Version, (*[]byte)(&replay.Report))
		replay.Ran = time.Unix(ran, 0)
		return replay, err
	}, `SELECT ran, version, report FROM replay`)
	if len(replays) == 0 {
		return Replay{}, err
	}
	return replays[0], nil
}

// SaveReplay stores a replay in place of the last.
func (s *Store) SaveReplay(ctx context.Context, replay Replay) error {
	return s.exec(ctx, `REPLACE INTO replay VALUES (1, ?, ?, ?)`,
		replay.Ran.Unix(), replay.Version, string(replay.Report))
}

// Rating says whether another project is similar to one.
type Rating struct {
	Project, Other history.ProjectID
	Similar        bool
}

// Ratings returns all ratings, the newest first.
func (s *Store) Ratings(ctx context.Context) ([]Rating, error) {
	return collect(ctx, s.readers, func(row scanner) (rating Rating, err error) {
		err = row.Scan(&rating.Project, &rating.Other, &rating.Similar)
		return rating, err
	}, `SELECT project, other, similar FROM ratings ORDER BY rated DESC, project, other`)
}

// SaveRatings stores ratings. A pair that was rated before keeps the new one.
func (s *Store) SaveRatings(ctx context.Context, ratings []Rating, at time.Time) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		for _, rating := range ratings {
			_, err := tx.ExecContext(ctx, `REPLACE INTO ratings VALUES (?, ?, ?, ?)`, rating.Project, rating.Other,
				rating.Similar, at.Unix())
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Tuning is one attempt to learn the similarity weights.
type Tuning struct {
	Ran    time.Time
	Result json.RawMessage
}

// Tunings returns every attempt, the newest first.
func (s *Store) Tunings(ctx context.Context) ([]Tuning, error) {
	return collect(ctx, s.readers, func(row scanner) (attempt Tuning, err error) {
		var ran int64
		err = row.Scan(&ran, (*[]byte)(&attempt.Result))
		attempt.Ran = time.Unix(ran, 0)
		return attempt, err
	}, `SELECT ran, result FROM tunings ORDER BY id DESC`)
}

// AddTuning stores an attempt.
func (s *Store) AddTuning(ctx context.Context, attempt Tuning) error {
	return s.exec(ctx, `INSERT INTO tunings (ran, result) VALUES (?, ?)`, attempt.Ran.Unix(), string(attempt.Result))
}

// OfferSaves returns a number that rises whenever any offer is saved.
func (s *Store) OfferSaves(ctx context.Context) (saves int64, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT coalesce(sum(version), 0) FROM offers`).Scan(&saves)
	return saves, err
}
