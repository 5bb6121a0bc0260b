package business

import (
	"cmp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
)

// Kind says which Values a figure has.
type Kind int

// The kinds of figures.
const (
	Offered      Kind = iota // Amount
	Margins                  // Amount, Quoted and Realised
	Unpaid                   // Hours, and their Amount
	Estimates                // Planned and Hours
	Savings                  // Planned and Hours, which stayed within them
	OwnEstimates             // Planned, which are a lead's own hours, and Hours
	Forecasts                // Planned and Hours, which are still to be worked in part
)

// Values are in whole units of the firm's currency and in hundredths of an hour. They are rounded before they are
// added, so a figure is exactly the sum of the rows that its page shows.
type Values struct {
	Amount           float64
	Quoted, Realised float64
	Planned, Hours   float64
}

func hoursOf(planned, worked float64) Values {
	return Values{Planned: offer.RoundHours(planned), Hours: offer.RoundHours(worked)}
}

func (v *Values) add(more Values) {
	v.Amount += more.Amount
	v.Quoted += more.Quoted
	v.Realised += more.Realised
	v.Planned = offer.RoundHours(v.Planned + more.Planned)
	v.Hours = offer.RoundHours(v.Hours + more.Hours)
}

// Subject is the offer or the project that a row is about. It names no lead, so that no list compares them.
type Subject struct {
	Offer           *offer.Summary    // nil for a project without one
	Project         history.ProjectID // 0 unless it has no offer
	Title, Customer string
	Day             history.Date // that places it in a period
	Budget, Worked  float64      // of finished work
	Assumed         float64      // the part of Worked that is the plan of jobs whose hours are not known
	HourlyCost      float64      // of a closed offer with a margin
}

// Row is what one subject adds to a figure.
type Row struct {
	*Subject
	Values
}

// Key names a figure in an address.
type Key string

// Figure is a sum together with its rows. Nothing is summed in any other way.
type Figure struct {
	Key   Key
	Kind  Kind
	Name  string // beside others of its chart
	Title string // on its own
	// Current says that it is as of today, whatever the period.
	Current bool
	Step    Span // its month or year, if it is one of a chart over time
	Values
	Rows    []Row
	addenda int
}

// Count returns the number of offers or projects behind the figure.
func (f *Figure) Count() int { return len(f.Rows) }

// Addenda returns how many of them are addenda.
func (f *Figure) Addenda() int { return f.addenda }

func (f *Figure) add(row Row) {
	f.Values.add(row.Values)
	f.Rows = append(f.Rows, row)
	if row.Offer != nil && row.Offer.Amends != 0 {
		f.addenda++
	}
}

// Ranked returns the rows with the weightiest first: the largest amount, or the most that was lost or saved.
func (f *Figure) Ranked() []Row {
	weight := func(row Row) float64 {
		switch f.Kind {
		case Offered:
			return row.Amount
		case Margins:
			return row.Quoted - row.Realised
		case Savings:
			return row.Planned - row.Hours
		default:
			return row.Hours - row.Planned
		}
	}
	rows := slices.Clone(f.Rows)
	slices.SortFunc(rows, func(a, b Row) int {
		if byWeight := cmp.Compare(weight(b), weight(a)); byWeight != 0 {
			return byWeight
		}
		return cmp.Or(cmp.Compare(b.Day, a.Day), cmp.Compare(a.Title, b.Title))
	})
	return rows
}

// figures are all that one part of the overview has, by their keys.
type figures map[Key]*Figure

// of returns the figure of a key, and makes it if there is none yet.
func (all figures) of(kind Kind, key Key, name, title string) *Figure {
	if all[key] == nil {
		all[key] = &Figure{Key: key, Kind: kind, Name: name, Title: cmp.Or(title, name)}
	}
	return all[key]
}
