package main

import (
	"fmt"
	"math"
)

// check is one run of a scorer. It fails if the scorer does, or if a figure misses its floor.
type check struct {
	command string // run in the shared folder, with the program as its last word
	floors  []floor
}

// floor is the values that a figure may have, both ends included.
type floor struct {
	figure    string
	low, high float64
}

func atLeast(figure string, low float64) floor       { return floor{figure, low, math.Inf(1)} }
func atMost(figure string, high float64) floor       { return floor{figure, math.Inf(-1), high} }
func between(figure string, low, high float64) floor { return floor{figure, low, high} }

func (f floor) String() string {
	switch {
	case math.IsInf(f.high, 1):
		return fmt.Sprintf("at least %g", f.low)
	case math.IsInf(f.low, -1):
		return fmt.Sprintf("at most %g", f.high)
	}
	return fmt.Sprintf("from %g to %g", f.low, f.high)
}
