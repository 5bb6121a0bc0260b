package check

import (
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/table"
	"precedent/internal/table/outlier"
	"precedent/internal/words"
)

// MostSuspects is how many rows of one kind are listed. Nobody looks up more.
const MostSuspects = 25

// Suspect is a row that the user should look at, and may leave out.
type Suspect struct {
	Row table.Row
	// Reason is a sentence.
	Reason string
}

// Suspects are the rows that are doubted for one kind of reason.
type Suspects struct {
	Finding
	Rows []Suspect
}

// TableRows returns the rows themselves.
func (s Suspects) TableRows() []table.Row {
	rows := make([]table.Row, len(s.Rows))
	for i, suspect := range s.Rows {
		rows[i] = suspect.Row
	}
	return rows
}

func suspects(topic, text string, warning bool, rows []Suspect) []Suspects {
	if len(rows) == 0 {
		return nil
	}
	return []Suspects{{Finding{topic, text, warning}, rows}}
}

// suspectsOf returns the rows that may be mistyped, sums or duplicates, the gravest first.
func suspectsOf(t *table.Table, outliers outlier.Result) []Suspects {
	var far, near, sums []Suspect
	for _, o := range outliers.Outliers {
		suspect := Suspect{o.Row, fmt.Sprintf("%s is %s, where %s suggests about %s.",
			o.Column, words.Grouped(o.Value), against(t, o), words.About(o.Expected))}
		if o.Far {
			far = append(far, suspect)
		} else {
			near = append(near, suspect)
		}
	}
	for _, row := range t.Rows {
		if slices.Contains(t.PossibleSums, row.ID) {
			sums = append(sums, Suspect{row, "It counts as a project of " + words.Grouped(row.Effort) + "."})
		}
	}
	return slices.Concat(
		suspects("Figures that look wrong",
			"These are far from what the other projects lead one to expect. Look for a slipped decimal or another unit.",
			true, far),
		suspects("Values that stand apart",
			"These count as they are. If one is a code for “not known”, or mistyped, empty or mend it in the file.",
			true, isolated(t)),
		suspects("Totals or projects?", "These rows may add up the rows next to them.", true, sums),
		suspects("Duplicate rows", "A project that stands twice counts twice, and makes the range look too narrow.",
			true, duplicates(t)),
		suspects("Worth a second look",
			"A tenfold error could look like these, but so can an unusual project. Keep those that are right.", false, near),
	)
}

// against names what an outlier was held against. The size is spelled out, and so is a number in which the row
// is the table's extreme, since either may be the wrong figure itself.
func against(t *table.Table, o outlier.Outlier) string {
	const mostNamed = 3
	var named []string
	for c, column := range t.Columns {
		value := o.Row.Values[c]
		if o.Column != t.Effort || column.Kind != table.Number || table.IsMissing(value) {
			continue
		}
		if figure := column.Name + ": " + words.Grouped(value); c == t.Size {
			named = slices.Insert(named, 0, figure)
		} else if end := endOf(t, c, o.Row); end != "" {
			named = append(named, figure+", the "+end+" of all")
		}
	}
	if named == nil {
		return "the rest of its row"
	}
	return "the rest of its row (" + strings.Join(named[:min(len(named), mostNamed)], "; ") + ")"
}

// endOf returns "highest" or "lowest" if no other row's value in a column reaches this one's, and otherwise "".
func endOf(t *table.Table, column int, row table.Row) string {
	value := row.Values[column]
	reached := func(by func(other float64) bool) bool {
		return slices.ContainsFunc(t.Rows, func(r table.Row) bool { return r.ID != row.ID && by(r.Values[column]) })
	}
	switch {
	case !reached(func(other float64) bool { return other >= value }):
		return "highest"
	case !reached(func(other float64) bool { return other <= value }):
		return "lowest"
	}
	return ""
}

// duplicates returns each row that repeats an earlier one's name, or all of its values where chance would not.
// The history knows its projects by their IDs, and has none twice.
func duplicates(t *table.Table) []Suspect {
	if len(t.Rows) == 0 || t.Line(t.Rows[0]) == 0 {
		return nil
	}
	byValues, byName := map[uint64]table.Row{}, map[string]table.Row{}
	seed := maphash.MakeSeed()
	keys := make([]uint64, len(t.Rows))
	var distinct []table.Row
	for i, row := range t.Rows {
		keys[i] = valuesKey(seed, row)
		if _, seen := byValues[keys[i]]; !seen {
			byValues[keys[i]], distinct = row, append(distinct, row)
		}
	}
	telling := twinsByChance(t.WithRows(distinct)) < 1
	var found []Suspect
	for i, row := range t.Rows {
		twin, name := byValues[keys[i]], history.Fold(row.Name)
		namesake, named := byName[name]
		if !named {
			byName[name] = row
		}
		switch {
		case named && valuesKey(seed, namesake) == keys[i]:
			found = append(found, Suspect{row, fmt.Sprintf("It repeats line %d.", t.Line(namesake))})
		case twin.ID != row.ID && telling:
			found = append(found, Suspect{row, fmt.Sprintf("It has every value of line %d.", t.Line(twin))})
		case named:
			found = append(found, Suspect{
				row, fmt.Sprintf("It has the name of line %d, with other values.", t.Line(namesake)),
			})
		}
	}
	return found
}

func valuesKey(seed maphash.Seed, row table.Row) uint64 {
	var hash maphash.Hash
	hash.SetSeed(seed)
	for _, value := range append(slices.Clip(row.Values), row.Effort) {
		maphash.WriteComparable(&hash, math.Float64bits(value)) // A missing value equals no float, but its bits do.
	}
	return hash.Sum64()
}

// twinsByChance returns how many pairs of rows would agree in every column if the columns were independent.
func twinsByChance(t *table.Table) float64 {
	pairs := func(n int) float64 { return float64(n) * float64(n-1) / 2 }
	agreeing := func(values []float64) (sum float64) {
		counts := map[uint64]int{}
		for _, value := range values {
			sum += float64(counts[math.Float64bits(value)])
			counts[math.Float64bits(value)]++
		}
		return sum
	}
	twins := agreeing(t.Efforts())
	for column := range t.Columns {
		twins *= agreeing(t.Values(column)) / max(pairs(len(t.Rows)), 1)
	}
	return twins
}
