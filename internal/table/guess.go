package table

import (
	"hash/maphash"
	"math"
	"regexp"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/sheet"
	"precedent/internal/stats"
)

// Guess proposes a layout: each column's kind, and which columns to leave out because
// they only name the rows or give the effort away. Size may be "", for none.
func Guess(source Source, effort, size string) (Layout, error) {
	layout := make(Layout, len(source.Header))
	for i, name := range source.Header {
		layout[i] = Field{Name: name, Use: UseAttribute}
	}
	for _, chosen := range []Field{{Name: effort, Use: UseEffort}, {Name: size, Use: UseSize}} {
		if chosen.Name == "" {
			continue
		}
		i, err := source.require(chosen.Name)
		if err != nil {
			return nil, err
		}
		if layout[i].Use != UseAttribute {
			return nil, fault.New(fault.Invalid, "%s cannot be both the effort and the size.", layout[i].Name)
		}
		layout[i].Kind, layout[i].Use = Number, chosen.Use
	}
	// A row that stands twice must not make a column of names look like a category, or pass for a second witness.
	source = source.distinct()
	for i := range layout {
		if layout[i].Use == UseAttribute {
			layout[i] = source.guessField(i, layout.Find(UseName) < 0)
		}
	}
	layout.leaveOutLeaks(source)
	return layout, nil
}

// Propose is Guess with a guess at the effort and size columns too, where they are "".
func Propose(source Source, effort, size string) (Layout, error) {
	if effort == "" {
		effort = source.likelyEffort()
	}
	layout, err := Guess(source, effort, size)
	if err == nil && size == "" {
		layout.GuessSize(source)
	}
	return layout, err
}

// distinct returns the source's cells with each row once.
func (s Source) distinct() Source {
	seed, seen := maphash.MakeSeed(), map[uint64]bool{}
	distinct := Source{Header: s.Header, Categories: s.Categories}
	for _, cells := range s.Cells {
		var hash maphash.Hash
		hash.SetSeed(seed)
		for _, cell := range cells {
			maphash.WriteComparable(&hash, cell)
		}
		if sum := hash.Sum64(); !seen[sum] {
			seen[sum] = true
			distinct.Cells = append(distinct.Cells, cells)
		}
	}
	return distinct
}

// judged returns the first filled cells of a column, for the judgements that it shares with the importer.
func (s Source) judged(column int) sheet.Column {
	var values sheet.Column
	for _, cells := range s.Cells {
		if cell := cells[column]; !cell.Empty() && !isFormulaError(cell.text) {
			values = append(values, cell.String())
		}
		if len(values) == judgedRows {
			break
		}
	}
	return values
}

func (s Source) guessField(i int, canName bool) Field {
	field, values := Field{Name: s.Header[i], Kind: Category, Use: UseAttribute}, s.judged(i)
	if s.holdsNumbers(i) && !slices.Contains(s.Categories, field.Name) {
		field.Kind = Number
	} else if field.Levels = s.ratingOf(i, s.Words(i)); field.Levels != nil {
		field.Kind = Rating
	}
	switch {
	case len(values) == 0:
		field.Use, field.Reason = UseNothing, "is empty"
	case !s.holdsNumbers(i) && values.Mostly(sheet.IsDate):
		field.Use, field.Reason = UseNothing, "holds dates"
	case s.identifies(i, field.Kind, values):
		field.Use, field.Reason = UseNothing, onlyNames
		if canName {
			field.Use = UseName
		}
	}
	return field
}

var (
	idName = regexp.MustCompile(`(?i)^(#|no\.?|nr\.?|row|index|name|title|key|proje[ck]t|` +
		`(proje[ck]t|record|row|case|order|offer)?[ _.-]?(id|no\.?|nr\.?|number|nummer|code|key|name))$|[ _.-]id$`)
	effortName   = regexp.MustCompile(`(?i)effort|aufwand|hours|stunden|heures|actual|\bist\b|person|^(mm|pm|pt|h|std\.?)$`)
	workName     = regexp.MustCompile(`(?i)effort|aufwand|hours|stunden|heures|days|tage|months|monate`)
	totalName    = regexp.MustCompile(`(?i)total|gesamt|summe`)
	forecastName = regexp.MustCompile(`(?i)estimat|plan|budget|forecast|quote|offer|schätz`)
	sizeName     = regexp.MustCompile(`(?i)size|größe|umfang|loc$|points|^a?fps?$`)
	outcomeName  = regexp.MustCompile(`(?i)duration|dauer|elapsed|defects|^length$|^months$|actual|cost|kosten|` +
		`invoiced|billed|revenue|umsatz|abgerechnet|profit|overrun`)
	timeName = regexp.MustCompile(`(?i)(^|\PL)(year|jahr|année|fy|date|datum|quarter|quartal)($|\PL)|^s?year(end)?$`)
	year     = regexp.MustCompile(`^(19[6-9]|20[0-5])\d((0[1-9]|1[0-2])([0-3]\d)?)?$`)
)

// holdsTimes reports whether numbers say when a project was: 2024, 202403 or 20240315, or whatever is called a year.
func holdsTimes(name string, numbers sheet.Column) bool {
	if timeName.MatchString(name) && !workName.MatchString(name) {
		return true
	}
	others := slices.DeleteFunc(slices.Clone(numbers), year.MatchString)
	return len(numbers) >= MinRows && 5*len(others) <= len(numbers)
}

// identifies reports whether a column tells rows apart and no more.
func (s Source) identifies(column int, kind Kind, judged sheet.Column) bool {
	rows := 0
	for _, cells := range s.Cells {
		if !cells[column].Empty() {
			rows++
		}
	}
	if kind == Rating || rows < max(MinRows, len(s.Cells)/2) {
		return false
	}
	switch varied := judged.Distinct()*10 >= len(judged)*9; {
	case idName.MatchString(s.Header[column]) && judged.Distinct()*4 >= len(judged)*3:
		return true
	case rows < 8 || !varied:
		return false
	case kind == Category:
		return len(s.Words(column))*10 >= rows*9
	case judged.CountsFromOne():
		return true
	}
	// Project numbers have gaps where projects were filtered out, but fewer than a sorted measurement has.
	values := slices.DeleteFunc(s.numbers(column), IsMissing)
	whole := !slices.ContainsFunc(values, func(value float64) bool { return value != math.Trunc(value) })
	return whole && slices.IsSorted(values) && len(slices.Compact(slices.Clone(values))) == len(values) &&
		values[len(values)-1]-values[0] < 1.5*float64(rows) && !holdsTimes(s.Header[column], judged)
}

// likeEffort scores a name, from 0 for a forecast.
func likeEffort(name string) int {
	if forecastName.MatchString(name) {
		return 0
	}
	return 1 + 2*len(effortName.FindAllString(name, 2)) + len(totalName.FindAllString(name, 1))
}

// likelyEffort returns the name of the last column of numbers that is called most like one of effort spent.
// Ids and years are never taken, so it may be "".
func (s Source) likelyEffort() string {
	best, bestScore := "", 0
	for i, name := range s.Header {
		if values := s.judged(i); !s.holdsNumbers(i) || holdsTimes(name, values) || s.identifies(i, Number, values) {
			continue
		}
		if score := likeEffort(name); score >= bestScore {
			best, bestScore = name, score
		}
	}
	return best
}

// GuessSize makes the size of the positive attribute that effort follows most closely,
// preferring one that is called like a size. If effort follows none, there is no size.
func (l Layout) GuessSize(source Source) {
	if l.Find(UseEffort) < 0 {
		return
	}
	efforts := stats.Logs(source.numbers(l.Find(UseEffort)))
	best, bestScore := -1, 0.4
	for i, field := range l {
		values := source.numbers(i)
		if field.Use != UseAttribute || field.Kind != Number || field.MayBeOutcome() ||
			holdsTimes(field.Name, source.judged(i)) || !mostlyPositive(values) {
			continue
		}
		// Ranks tell less, but one slipped decimal cannot hide the size from them.
		sizes, took := finitePairs(stats.Logs(values), efforts)
		score := max(stats.Correlation(sizes, took), stats.Correlation(stats.Ranks(sizes), stats.Ranks(took))-0.1)
		if sizeName.MatchString(field.Name) {
			score += 0.3
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	if best >= 0 {
		l[best].Use = UseSize
	}
}

// mostlyPositive reports whether nine in ten known values are above zero, or all but one. Firms write 0 or -1 for
// a size that nobody recorded, and Build counts those as not known.
func mostlyPositive(values []float64) bool {
	positive, others := 0, 0
	for _, value := range values {
		if value > 0 {
			positive++
		} else if !IsMissing(value) {
			others++
		}
	}
	return others == 0 || positive >= 5 && others <= max(1, positive/9)
}

// MayBeOutcome reports whether an attribute is called like something that is known only
// once a project is over, such as its duration. The cells cannot tell, so the user is asked.
func (f Field) MayBeOutcome() bool {
	return f.Use == UseAttribute && outcomeName.MatchString(f.Name) && !forecastName.MatchString(f.Name)
}
