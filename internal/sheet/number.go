package sheet

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Mark is a decimal mark. As the evidence of a column it is a set: marks are joined with |,
// and neither NoMark nor Point|Comma settles a value such as 1.250.
type Mark uint8

// The decimal marks.
const (
	NoMark Mark = 0
	Point  Mark = 1
	Comma  Mark = 2
)

// The errors of the cell parsers.
var (
	ErrUnreadable = errors.New("cannot be read")
	ErrAmbiguous  = errors.New("can be read in two ways")
)

// groupSigns can only group thousands: spaces of three widths, and Swiss apostrophes.
const groupSigns = " \u00a0\u202f'’"

// Missing reports whether a cell says that its value is unknown.
func Missing(cell string) bool {
	if len(cell) > len("(none)") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "--", "–", "—", "?", `""`, "null", "nan", "na", "n/a", "#n/a", "none", "(none)", "k.a.":
		return true
	}
	return false
}

// MarkOf returns the mark that a number proves its writer to use, or NoMark (for 12 and for 1.250).
func MarkOf(number string) Mark {
	if !strings.ContainsAny(number, ".,") {
		return NoMark
	}
	_, withPoint := parseWith(number, '.', ',')
	_, withComma := parseWith(number, ',', '.')
	switch {
	case withPoint == withComma:
		return NoMark
	case withPoint:
		return Point
	default:
		return Comma
	}
}

// ColumnMark returns the marks that a column's numbers prove. In a workbook, a number with a point proves the point.
func (s *Sheet) ColumnMark(rows []Row, column int) Mark {
	var mark Mark
	for _, row := range rows {
		cell := row.Cell(column)
		mark |= DurationMark(cell)
		if s.Separator == 0 && strings.Contains(cell, ".") && !strings.Contains(cell, ",") {
			mark |= Point
		}
	}
	return mark
}

// ParseNumber reads a finite number with a decimal point or comma and perhaps grouped thousands.
// The mark is needed only for a value that both could have written; if it is not one of the two, that gives ErrAmbiguous.
func ParseNumber(text string, mark Mark) (float64, error) {
	byPoint, withPoint := parseWith(text, '.', ',')
	if withPoint && (mark == Point || !strings.ContainsAny(text, ".,")) {
		return byPoint, nil
	}
	byComma, withComma := parseWith(text, ',', '.')
	switch {
	case withComma && (!withPoint || mark == Comma):
		return byComma, nil
	case withComma:
		return 0, ErrAmbiguous
	case withPoint:
		return byPoint, nil
	}
	return 0, ErrUnreadable
}

func parseWith(text string, decimal, group rune) (float64, bool) {
	plain := make([]byte, 0, 32)
	if rest, negative := cutSign(text); negative {
		plain, text = append(plain, '-'), rest
	} else {
		text = rest
	}
	end := strings.IndexFunc(text, func(r rune) bool { return r == decimal || r == 'e' || r == 'E' })
	if end < 0 {
		end = len(text)
	}
	plain, ok := appendWhole(plain, text[:end], group)
	tail := text[end:]
	if fraction, found := strings.CutPrefix(tail, string(decimal)); found {
		plain, tail = append(plain, '.'), fraction
	}
	if !ok || strings.Trim(tail, "0123456789eE+-") != "" {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(append(plain, tail...)), 64)
	return number, err == nil && !math.IsInf(number, 0)
}

// appendWhole appends the digits of a whole number, whose groups must be real thousands.
func appendWhole(plain []byte, whole string, group rune) ([]byte, bool) {
	digits, grouped := 0, false
	for _, r := range whole {
		switch {
		case isDigit(r):
			plain = append(plain, byte(r))
			digits++
		case r != group && !strings.ContainsRune(groupSigns, r),
			digits == 0, digits > 3, grouped && digits != 3, whole[0] == '0':
			return nil, false
		default:
			digits, grouped = 0, true
		}
	}
	return plain, !grouped || digits == 3
}

func cutSign(text string) (rest string, negative bool) {
	for _, minus := range []string{"-", "−"} {
		if rest, negative = strings.CutPrefix(text, minus); negative {
			return rest, true
		}
	}
	return strings.TrimPrefix(text, "+"), false
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
