package history

import (
	"encoding/json"
)

// Hours is an amount of work that may be unknown. Unknown is not zero.
type Hours struct {
	Value float64
	Known bool
}

// HoursOf returns a known amount.
func HoursOf(value float64) Hours { return Hours{Value: value, Known: true} }

// Positive reports whether the amount is known and above zero, so that it has a logarithm.
func (h Hours) Positive() bool { return h.Known && h.Value > 0 }

// Plus adds two amounts. The sum is unknown only if both are.
func (h Hours) Plus(other Hours) Hours {
	return Hours{Value: h.Value + other.Value, Known: h.Known || other.Known}
}

// Or returns h if it is known, and otherwise the fallback.
func (h Hours) Or(fallback Hours) Hours {
	if h.Known {
		return h
	}
	return fallback
}

// MarshalJSON writes a number, or null for unknown.
func (h Hours) MarshalJSON() ([]byte, error) {
	if !h.Known {
		return []byte("null"), nil
	}
	return json.Marshal(h.Value)
}

// UnmarshalJSON reads a number, or null for unknown.
func (h *Hours) UnmarshalJSON(text []byte) error {
	*h = Hours{Known: string(text) != "null"}
	return json.Unmarshal(text, &h.Value)
}

// DayHours is hours with the day on which they were worked or reported.
type DayHours struct {
	Day   Date
	Hours float64
}
