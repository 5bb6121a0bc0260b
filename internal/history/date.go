package history

import (
	"cmp"
	"time"
)

// Date is a calendar day, counted from 1 January of year 1, so subtracting two gives days.
// The zero Date is unknown.
type Date int32

const (
	secondsPerDay  = 24 * 60 * 60
	daysBeforeUnix = 719162
)

// NewDate returns the given calendar day.
func NewDate(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + daysBeforeUnix)
}

// DateOf returns the calendar day of t in t's own time zone.
func DateOf(t time.Time) Date { return NewDate(t.Date()) }

// Earliest returns the earlier of two days, of those that are known.
func Earliest(a, b Date) Date { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// IsZero reports whether the day is unknown.
func (d Date) IsZero() bool { return d == 0 }

// Time returns the start of the day in UTC.
func (d Date) Time() time.Time {
	return time.Unix((int64(d)-daysBeforeUnix)*secondsPerDay, 0).UTC()
}

// Year returns the calendar year, or 0 if the day is unknown.
func (d Date) Year() int {
	if d.IsZero() {
		return 0
	}
	return d.Time().Year()
}

// String gives the day as 2006-01-02, or "" if it is unknown.
func (d Date) String() string {
	if d.IsZero() {
		return ""
	}
	return d.Time().Format(time.DateOnly)
}

// MarshalText writes the day as String does.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (d *Date) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*d = 0
		return nil
	}
	day, err := time.Parse(time.DateOnly, string(text))
	*d = DateOf(day)
	return err
}
