package store

import (
	"context"
	"encoding/json"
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

// DeleteMapping forgets the mapping for a header.
func (s *Store) DeleteMapping(ctx context.Context, signature string) error {
	return s.exec(ctx, `DELETE FROM import_mappings WHERE signature = ?`, signature)
}
