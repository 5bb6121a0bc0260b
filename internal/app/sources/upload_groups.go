package sources

import (
	"context"
	"maps"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/importer"
)

// Place is where a sheet is in an upload. A text file, or one that cannot be opened, has the one place 0.
type Place struct{ File, Sheet int }

// Sheet is a sheet of an upload, as it was read.
type Sheet struct {
	Place
	Reading *importer.Reading
	Earlier *EarlierImport // nil if its file is new
	// Report and Mapping are nil if the file cannot be opened.
	Report  *importer.Report
	Mapping *importer.Mapping
}

// Err says why the sheet keeps its file from being imported, if it does.
func (s Sheet) Err() error { return s.Reading.SheetErr(s.Sheet) }

// MayBeOffer reports whether the sheet's format leaves open what its rows are.
func (s Sheet) MayBeOffer() bool { return s.Report != nil && s.Report.Format.Shape == "" }

func (s Sheet) isLike(other Sheet) bool {
	return s.Report != nil && other.Report != nil && s.Report.Signature == other.Report.Signature
}

// Group is sheets with the same header and the same mapping, which are corrected together.
type Group []Sheet

func (u *Upload) sheets() (sheets []Sheet) {
	for i, reading := range u.Preview.Readings {
		earlier := u.Preview.Earlier[i]
		if len(reading.Sheets) == 0 {
			sheets = append(sheets, Sheet{Place: Place{File: i}, Reading: reading, Earlier: earlier})
		}
		for j, report := range reading.Sheets {
			sheets = append(sheets, Sheet{Place{i, j}, reading, earlier, report, &reading.Mappings[j]})
		}
	}
	return sheets
}

// Groups returns all sheets of the upload, in the order of each group's first.
func (u *Upload) Groups() (groups []Group) {
	for _, sheet := range u.sheets() {
		if i := slices.IndexFunc(groups, func(g Group) bool { return u.together(g[0], sheet) }); i >= 0 {
			groups[i] = append(groups[i], sheet)
		} else {
			groups = append(groups, Group{sheet})
		}
	}
	return groups
}

func (u *Upload) together(a, b Sheet) bool {
	if !a.isLike(b) || slices.Contains(u.apart, a.Place) || slices.Contains(u.apart, b.Place) {
		return a.Place == b.Place
	}
	shared := b.Mapping.Options
	shared.Own = a.Mapping.Own
	return a.Mapping.Equal(&shared)
}

// Like returns the sheets that have the header of one, itself among them.
func (u *Upload) Like(sheet Sheet) []Sheet {
	return slices.DeleteFunc(u.sheets(), func(other Sheet) bool { return !sheet.isLike(other) })
}

// Sheet returns the sheet in a place, if it can be given a mapping.
func (u *Upload) Sheet(place Place) (Sheet, error) {
	for _, sheet := range u.sheets() {
		if sheet.Place == place && sheet.Report != nil {
			return sheet, nil
		}
	}
	return Sheet{}, fault.New(fault.NotFound, "That sheet is not part of the upload.")
}

// Decide reads an upload again, with new options for a sheet and the others of its group.
func (s *Sources) Decide(ctx context.Context, upload *Upload, sheet Sheet, options importer.Options) (*Upload, error) {
	group := slices.DeleteFunc(upload.sheets(), func(other Sheet) bool { return !upload.together(sheet, other) })
	return s.remap(ctx, *upload, group, options)
}

// DecideOwn reads an upload again, with an option that holds for one sheet and not for its group.
func (s *Sources) DecideOwn(ctx context.Context, upload *Upload, sheet Sheet, option, value string) (*Upload, error) {
	files, options := slices.Clone(upload.Files), sheet.Mapping.Options
	if err := options.Set(option, value); err != nil {
		return nil, err
	}
	setMapping(files, sheet.Place, options)
	return s.previewUpload(ctx, *upload, files, nil)
}

// ApplyToLike reads an upload again, with a sheet's mapping for all that have its header. They become one group.
func (s *Sources) ApplyToLike(ctx context.Context, upload *Upload, sheet Sheet) (*Upload, error) {
	joined, like := *upload, upload.Like(sheet)
	joined.apart = slices.DeleteFunc(slices.Clone(upload.apart), func(place Place) bool {
		return slices.ContainsFunc(like, func(other Sheet) bool { return other.Place == place })
	})
	return s.remap(ctx, joined, like, sheet.Mapping.Options)
}

// SetApart takes a sheet out of its group, so that it can have another mapping.
func (s *Sources) SetApart(upload *Upload, sheet Sheet) *Upload {
	parted := *upload
	parted.apart = append(slices.Clip(upload.apart), sheet.Place)
	s.uploads.put(&parted)
	return &parted
}

// NotOffers returns the sheets that could be offers, since they are no tool's export, and are not read as such.
func (u *Upload) NotOffers() []Sheet {
	return slices.DeleteFunc(u.sheets(), func(sheet Sheet) bool {
		return !sheet.MayBeOffer() || sheet.Mapping.AreOffers()
	})
}

// DeclareOffers reads an upload again with all sheets as offers that could be, whatever their headers.
func (s *Sources) DeclareOffers(ctx context.Context, upload *Upload) (*Upload, error) {
	files := slices.Clone(upload.Files)
	for _, sheet := range upload.NotOffers() {
		options := sheet.Mapping.Options
		options.Offers = new(true)
		setMapping(files, sheet.Place, options)
	}
	return s.previewUpload(ctx, *upload, files, nil)
}

func (s *Sources) remap(ctx context.Context, upload Upload, sheets []Sheet, options importer.Options) (*Upload, error) {
	files := slices.Clone(upload.Files)
	for _, sheet := range sheets {
		options.Own = sheet.Mapping.Own
		setMapping(files, sheet.Place, options)
	}
	return s.previewUpload(ctx, upload, files, nil)
}

func setMapping(files []importer.File, place Place, options importer.Options) {
	decided := importer.SheetOptions{} // a copy, since an upload is not changed once made
	maps.Copy(decided, files[place.File].Sheets)
	decided[place.Sheet] = options
	files[place.File].Sheets = decided
}
