package history

import "precedent/internal/fault"

// MaxCount is the largest count of a quantity.
const MaxCount = 10_000_000

// ErrCount refuses what is no count.
var ErrCount = fault.New(fault.Invalid, "Give the quantity as a number above 0 and up to 10 million, such as 90.")

// Quantity is how much of its service a job is: 90 pages, or 3 times. The zero Quantity is not stated.
type Quantity struct {
	Count float64 `json:"count,omitempty"`
	// Unit is the key of a unit in the starter catalogue, or else a word of the firm's own. A count without one says
	// how many times the job is done. An offer's job may have a unit while it waits for its count.
	Unit string `json:"unit,omitempty"`
}

// Known reports whether the count is stated.
func (q Quantity) Known() bool { return q.Count > 0 }
