package importer

import (
	"encoding/json"
	"slices"
	"strings"

	"precedent/internal/history"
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

func (r *Reader) mappingOf(file *File, position int, name, signature string) Mapping {
	if own, ok := file.Sheets[position]; ok {
		return Mapping{own, Given}
	}
	given := file.Options.Worksheets[history.Fold(name)].over(file.Options)
	if earlier := file.Earlier[position]; file.Earlier != nil {
		// Another way of reading may make other rows bad, which nobody has agreed to skip.
		if options := given.over(earlier); !options.Equal(&earlier) {
			earlier.SkipBad = false
		}
		return Mapping{given.over(earlier), Earlier}
	}
	if saved, ok := r.Saved[signature]; ok {
		return Mapping{given.over(saved), Saved}
	}
	return Mapping{given, Given}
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
	added, byHeader := slices.Concat(o.Plus[Estimated], o.Plus[Actual]), o
	byHeader.Plus = map[Role][]string{Actual: added} // a column that is only added is no column of estimates
	layout := findLayout(s, byHeader)
	if layout.has(Estimated) || layout.rivals[Estimated] != nil {
		return o
	}
	if o.Columns = with(o.Columns, Actual, ""); layout.has(Actual) {
		o.Columns[Estimated] = layout.Header[layout.first(Actual)]
		o.Plus = map[Role][]string{Estimated: added}
	}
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
