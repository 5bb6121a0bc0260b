package offer

import (
	"slices"

	"precedent/internal/fault"
)

// Period is how often a line is charged. Its values are stored.
type Period string

// The periods.
const (
	Once    Period = ""
	Monthly Period = "monthly"
	Yearly  Period = "yearly"
)

// Periods lists the periods, the usual one first.
var Periods = []Period{Once, Monthly, Yearly}

// Check refuses what is no period.
func (p Period) Check() error {
	if !slices.Contains(Periods, p) {
		return fault.New(fault.Invalid, "A line is charged once, each month or each year.")
	}
	return nil
}

// Label names the period as it follows an amount: "a year".
func (p Period) Label() string {
	switch p {
	case Monthly:
		return "a month"
	case Yearly:
		return "a year"
	default:
		return "once"
	}
}

// Often says how often such a line is charged: "each year".
func (p Period) Often() string {
	switch p {
	case Monthly:
		return "each month"
	case Yearly:
		return "each year"
	default:
		return "once"
	}
}

// Recurring reports whether the line's hours and amount are those of each month or year. Such a line is outside the
// offer's total, discount, reserve and risk.
func (j *Job) Recurring() bool { return j.Kind != Section && j.Period != Once }

// SetPeriod says how often the line is charged.
func (j *Job) SetPeriod(period Period) error {
	if err := period.Check(); err != nil {
		return err
	}
	j.Period = period
	return nil
}
