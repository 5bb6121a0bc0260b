package importer

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"precedent/internal/sheet"
)

// SheetOptions are options by the position of a sheet in its file.
type SheetOptions map[int]Options

// JSON returns the options as they are stored.
func (s SheetOptions) JSON() string {
	text, _ := json.Marshal(s) // options hold nothing that JSON cannot
	return string(text)
}

// Mapping is the options that one sheet was read with.
type Mapping struct {
	Options
	Origin Origin
}

// Origin says where a mapping comes from.
type Origin int

// The origins.
const (
	Given   Origin = iota // with the file, if at all
	Saved                 // for sheets with its header
	Earlier               // from the last import of the same bytes
)

func (r *Reader) mappingOf(file *File, position int, signature string) Mapping {
	if own, ok := file.Sheets[position]; ok {
		return Mapping{own, Given}
	}
	if file.Earlier != nil {
		return Mapping{file.Options.over(file.Earlier[position]), Earlier}
	}
	if saved, ok := r.Saved[signature]; ok {
		return Mapping{file.Options.over(saved), Saved}
	}
	return Mapping{file.Options, Given}
}

// Equal reports whether two mappings decide the same.
func (m *Mapping) Equal(other *Mapping) bool {
	return maps.Equal(m.Columns, other.Columns) && slices.Equal(m.Attributes, other.Attributes) &&
		m.SkipBad == other.SkipBad && !slices.ContainsFunc(OptionNames, func(option string) bool {
		return option != OverlapOption && m.Get(option) != other.Get(option)
	})
}

// AreOffers reports whether the user has said that the files are offers.
func (o *Options) AreOffers() bool { return o.Offers != nil && *o.Offers }

// HoursRole returns the role to ask a column for, where a sheet has no hours.
func (o *Options) HoursRole() Role {
	if o.AreOffers() {
		return Estimated
	}
	return Actual
}

// forOffers returns the options with what it means for a sheet to be an offer: its rows are jobs and,
// unless it has a column of estimates, what looks like actual hours is that column.
func (o Options) forOffers(s *sheet.Sheet) Options {
	if !o.AreOffers() {
		return o
	}
	o.Shape = JobRows
	layout := findLayout(s, o)
	if layout.has(Estimated) || layout.rivals[Estimated] != nil {
		return o
	}
	columns := map[Role]string{} // a copy, since copies of the options share the map
	maps.Copy(columns, o.Columns)
	columns[Actual] = ""
	if layout.has(Actual) {
		columns[Estimated] = layout.Header[layout.first(Actual)]
	}
	o.Columns = columns
	return o
}

// fingerprint differs between readings that may have different rows from one file.
func (r *Reading) fingerprint(week sheet.Workweek) string {
	var prints []string
	for i, mapping := range r.Mappings {
		if r.Sheets[i].Fault != "" {
			continue
		}
		text := mapping.fingerprint(week)
		if mapping.AreOffers() {
			text = text + " " + OffersOption
		}
		prints = append(prints, text)
	}
	if len(slices.Compact(slices.Clone(prints))) == 1 {
		return prints[0] // as it is stored for files whose sheets all had one mapping
	}
	return strings.Join(prints, "\n")
}
