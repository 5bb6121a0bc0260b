package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"precedent/internal/backtest"
	"precedent/internal/history"
	"precedent/internal/recommend/tuning"
)

// Replay is a stored replay of history.
type Replay struct {
	Ran     time.Time
	Version int64 // of the history that was replayed
	Report  *backtest.Report
}

// LastReplay returns the stored replay. Its Report is nil if there has been none.
func (s *Store) LastReplay(ctx context.Context) (Replay, error) {
	replays, err := collect(ctx, s.readers, func(row scanner) (replay Replay, err error) {
		var ran int64
		var report []byte
		if err := row.Scan(&ran, &replay.Version, &report); err != nil {
			return replay, err
		}
		replay.Ran = time.Unix(ran, 0)
		return replay, json.Unmarshal(report, &replay.Report)
	}, `SELECT ran, version, report FROM replay`)
	if len(replays) == 0 {
		return Replay{}, err
	}
	return replays[0], nil
}

// SaveReplay stores a replay in place of the last.
func (s *Store) SaveReplay(ctx context.Context, replay Replay) error {
	report, err := json.Marshal(replay.Report)
	if err != nil {
		return err
	}
	return s.exec(ctx, `REPLACE INTO replay VALUES (1, ?, ?, ?)`, replay.Ran.Unix(), replay.Version, string(report))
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
			_, err := tx.ExecContext(ctx, `REPLACE INTO ratings VALUES (?, ?, ?, ?)`, rating.Project, rating.Other, rating.Similar, at.Unix())
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Tuning is one attempt to learn the similarity weights.
type Tuning struct {
	Ran time.Time
	tuning.Result
}

// Tunings returns every attempt, the newest first.
func (s *Store) Tunings(ctx context.Context) ([]Tuning, error) {
	return collect(ctx, s.readers, func(row scanner) (attempt Tuning, err error) {
		var ran int64
		var result []byte
		if err := row.Scan(&ran, &result); err != nil {
			return attempt, err
		}
		attempt.Ran = time.Unix(ran, 0)
		return attempt, json.Unmarshal(result, &attempt.Result)
	}, `SELECT ran, result FROM tunings ORDER BY id DESC`)
}

// AddTuning stores an attempt.
func (s *Store) AddTuning(ctx context.Context, attempt Tuning) error {
	result, err := json.Marshal(attempt.Result)
	if err != nil {
		return err
	}
	return s.exec(ctx, `INSERT INTO tunings (ran, result) VALUES (?, ?)`, attempt.Ran.Unix(), string(result))
}

// OfferSaves returns a number that rises whenever any offer is saved.
func (s *Store) OfferSaves(ctx context.Context) (saves int64, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT coalesce(sum(version), 0) FROM offers`).Scan(&saves)
	return saves, err
}
