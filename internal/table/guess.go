package table

import (
	"math"
	"regexp"
	"slices"

	"precedent/internal/fault"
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

func (s Source) guessField(i int, canName bool) Field {
	words := s.Words(i)
	field := Field{Name: s.Header[i], Kind: Category, Use: UseAttribute}
	if levels := ratingLevels(words); levels != nil && len(words) > 0 {
		field.Kind, field.Levels = Rating, levels
	} else if mostlyNumbers(words) && !slices.Contains(s.Categories, field.Name) {
		field.Kind = Number
	}
	switch {
	case len(words) == 0:
		field.Use, field.Reason = UseNothing, "is empty"
	case field.Kind == Category && isDate.MatchString(words[0]) && isDate.MatchString(words[len(words)-1]):
		field.Use, field.Reason = UseNothing, "holds dates"
	case s.identifies(i, field.Kind, len(words)):
		field.Use, field.Reason = UseNothing, "only names or numbers the rows"
		if canName {
			field.Use = UseName
		}
	}
	return field
}

// mostlyNumbers allows for a few words among many numbers. They are slips, which
// Build reports by line, and must not silently turn the column into a category.
func mostlyNumbers(words []string) bool {
	numbers := 0
	for _, word := range words {
		if _, ok := leadingNumber(word); ok {
			numbers++
		}
	}
	return numbers == len(words) || numbers >= 8 && numbers*5 >= len(words)*4
}

var (
	isDate = regexp.MustCompile(`^\d{1,4}[-./]\d{1,2}[-./]\d{1,4}\b`)
	idName = regexp.MustCompile(`(?i)^(#|no\.?|nr\.?|row|index|name|title|key|proje[ck]t|` +
		`(proje[ck]t|record|row|case|order|offer)?[ _.-]?(id|no\.?|nr\.?|number|nummer|code|key|name))$|[ _.-]id$`)
	effortName   = regexp.MustCompile(`(?i)effort|aufwand|hours|stunden|actual|person|^(mm|pm)$`)
	forecastName = regexp.MustCompile(`(?i)estimat|plan|budget|forecast|quote|offer|schätz`)
	sizeName     = regexp.MustCompile(`(?i)size|größe|umfang|loc$|points|^a?fps?$`)
	outcomeName  = regexp.MustCompile(`(?i)duration|dauer|elapsed|defects|^length$|^months$|actual|cost|kosten`)
)

// identifies reports whether a column with so many different values tells rows apart and no more.
func (s Source) identifies(column int, kind Kind, different int) bool {
	rows := 0
	for _, cells := range s.Cells {
		if !IsBlank(cells[column]) {
			rows++
		}
	}
	switch {
	case kind == Rating || rows < max(MinRows, len(s.Cells)/2):
		return false
	case different*10 >= rows*9 && idName.MatchString(s.Header[column]):
		return true
	case rows < 8:
		return false
	case kind == Category:
		return different*10 >= rows*9
	}
	// A counter rises through whole numbers with few gaps, which a sorted measurement does not.
	values := slices.DeleteFunc(s.numbers(column), IsMissing)
	whole := !slices.ContainsFunc(values, func(value float64) bool { return value != math.Trunc(value) })
	return whole && different == len(values) && slices.IsSorted(values) &&
		values[different-1]-values[0] < 1.5*float64(rows)
}

// likelyEffort returns the name of the last numeric column that is called like one of
// effort spent, or else of the last numeric column, or else "".
func (s Source) likelyEffort() string {
	best, bestScore := "", 0
	for i, name := range s.Header {
		if words := s.Words(i); len(words) == 0 || !mostlyNumbers(words) {
			continue
		}
		score := 1
		if !forecastName.MatchString(name) {
			score += 1 + len(effortName.FindAllString(name, 2))
		}
		if score >= bestScore {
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
			slices.ContainsFunc(values, func(value float64) bool { return value <= 0 }) {
			continue
		}
		score := stats.Correlation(finitePairs(stats.Logs(values), efforts))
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

// MayBeOutcome reports whether an attribute is called like something that is known only
// once a project is over, such as its duration. The cells cannot tell, so the user is asked.
func (f Field) MayBeOutcome() bool {
	return f.Use == UseAttribute && outcomeName.MatchString(f.Name) && !forecastName.MatchString(f.Name)
}
