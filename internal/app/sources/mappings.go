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

// SaveMapping remembers how each sheet of a file was read, for every later sheet with the same header.
func (s *Sources) SaveMapping(ctx context.Context, reading *importer.Reading) error {
	for i := range reading.Sheets {
		if err := s.saveMapping(ctx, reading, i); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sources) saveMapping(ctx context.Context, reading *importer.Reading, sheet int) error {
	report, mapping := reading.Sheets[sheet], reading.Mappings[sheet].ForHeader()
	if report.Fault != "" || !mapping.Decided() {
		return nil
	}
	options, err := json.Marshal(mapping)
	if err != nil {
		return err
	}
	name := filepath.Base(reading.Name)
	if len(reading.Sheets) > 1 {
		name += ", sheet “" + report.Sheet + "”"
	}
	return s.store.SaveMapping(ctx, Mapping{Signature: report.Signature, Name: name, Options: options})
}

// EarlierImport is the last import of a file with the same bytes.
type EarlierImport = store.EarlierImport

// recall finds the last import of a file, if any, and gives the file the mappings that it had then.
func (s *Sources) recall(ctx context.Context, file *importer.File) (*EarlierImport, error) {
	earlier, found, err := s.store.EarlierImport(ctx, file.Content.Digest())
	if err != nil || !found {
		return nil, err
	}
	return &earlier, json.Unmarshal(earlier.Mappings, &file.Earlier)
}

// ForgetMapping deletes a saved mapping.
func (s *Sources) ForgetMapping(ctx context.Context, signature string) error {
	return s.store.DeleteMapping(ctx, signature)
}
