package importer

import (
	"cmp"
	"context"
	"os"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
)

// Load reads a file from the disk.
func Load(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, fault.New(fault.Invalid, "%v", err)
	}
	defer file.Close()
	content, err := sheet.LoadContent(file)
	if err != nil {
		return File{}, fault.New(cmp.Or(fault.KindOf(err), fault.Invalid), "%s: %v", path, err)
	}
	return File{Name: path, Content: content}, nil
}

// ReadHistory reads a file of history by the defaults. The export of an empty history gives an empty batch.
func ReadHistory(ctx context.Context, path string) (Batch, error) {
	file, err := Load(path)
	if err != nil {
		return Batch{}, err
	}
	reading, err := (&Reader{}).Read(ctx, file)
	if err != nil {
		return Batch{}, err
	}
	if len(reading.Sheets) == 1 && reading.Sheets[0].Format.Name == historyFormat && reading.Sheets[0].Rows == 0 {
		return Batch{}, nil
	}
	return reading.Batch, reading.Err()
}

// ReadOffers returns the offers in a file, as ParseOffers does.
func ReadOffers(path string) ([]history.Project, error) {
	file, err := Load(path)
	if err != nil {
		return nil, err
	}
	return ParseOffers(file.Name, file.Content)
}

// ParseOffers returns the offers in a file's content, with their jobs, in the file's order. They need have no hours.
func ParseOffers(name string, content sheet.Content) ([]history.Project, error) {
	reading, err := (&Reader{offers: true}).Read(context.Background(), File{Name: name, Content: content})
	if err == nil {
		err = reading.Err()
	}
	if err != nil {
		return nil, err
	}
	var offers []history.Project
	for _, part := range reading.Batch.Parts {
		first := len(offers)
		for _, h := range part.Headings {
			key := cmp.Or(h.Code, h.Name)
			offers = append(offers, history.Project{Key: key, Title: h.Name, Customer: h.Customer,
				Contact: h.Contact, Lead: h.Lead, Size: h.Size, Attributes: h.Attributes})
		}
		for _, row := range part.Rows {
			offer := &offers[first+int(row.Heading)]
			offer.Date = history.Earliest(offer.Date, row.Date)
			offer.Jobs = append(offer.Jobs, history.Job{Title: row.Title, Type: row.Type, Finished: row.Finished, Estimated: row.Estimated, Actual: row.Actual})
		}
	}
	return offers, nil
}
