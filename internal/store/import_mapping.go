package store

import (
	"context"
	"encoding/json"
	"time"
)

// Mapping is how files with a certain header are to be read.
type Mapping struct {
	Signature string
	Name      string // of the file that it was saved from
	Options   json.RawMessage
}

// Mappings lists the saved mappings by name.
func (s *Store) Mappings(ctx context.Context) ([]Mapping, error) {
	return collect(ctx, s.readers, func(row scanner) (mapping Mapping, err error) {
		err = row.Scan(&mapping.Signature, &mapping.Name, (*[]byte)(&mapping.Options))
		return mapping, err
	}, `SELECT signature, name, options FROM import_mappings ORDER BY name`)
}

// SaveMapping stores a mapping, in place of any for the same header.
func (s *Store) SaveMapping(ctx context.Context, mapping Mapping) error {
	return s.exec(ctx, `REPLACE INTO import_mappings VALUES (?, ?, ?)`, mapping.Signature, mapping.Name,
		string(mapping.Options))
}

// EarlierImport says when a file was imported, and how it was read.
type EarlierImport struct {
	Made     time.Time
	Mappings json.RawMessage
}

// EarlierImport finds the last import of the file with a digest that has not been undone.
func (s *Store) EarlierImport(ctx context.Context, digest string) (_ EarlierImport, found bool, _ error) {
	last, err := collect(ctx, s.readers, func(row scanner) (earlier EarlierImport, err error) {
		var made int64
		err = row.Scan(&made, (*[]byte)(&earlier.Mappings))
		earlier.Made = time.Unix(made, 0)
		return earlier, err
	}, `SELECT made, mappings FROM import_files JOIN imports ON imports.id = import_id
		WHERE digest = ? ORDER BY import_files.id DESC LIMIT 1`, digest)
	if err != nil || len(last) == 0 {
		return EarlierImport{}, false, err
	}
	return last[0], true, nil
}

// DeleteMapping forgets the mapping for a header.
func (s *Store) DeleteMapping(ctx context.Context, signature string) error {
	return s.exec(ctx, `DELETE FROM import_mappings WHERE signature = ?`, signature)
}
