package sources

import (
	"context"
	"encoding/json"
	"path/filepath"

	"precedent/internal/importer"
	"precedent/internal/store"
)

// Mapping is a saved way to read files with a certain header.
type Mapping = store.Mapping

// Mappings lists the saved mappings.
func (s *Sources) Mappings(ctx context.Context) ([]Mapping, error) { return s.store.Mappings(ctx) }

// SaveMapping remembers how a file was read, for every later file with the same header.
func (s *Sources) SaveMapping(ctx context.Context, reading *importer.Reading) error {
	options, err := json.Marshal(reading.Options)
	for _, report := range reading.Sheets {
		if err == nil && report.Fault == "" {
			mapping := Mapping{Signature: report.Signature, Name: filepath.Base(reading.Name), Options: options}
			err = s.store.SaveMapping(ctx, mapping)
		}
	}
	return err
}

// ForgetMapping deletes a saved mapping.
func (s *Sources) ForgetMapping(ctx context.Context, signature string) error {
	return s.store.DeleteMapping(ctx, signature)
}
