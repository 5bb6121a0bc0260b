package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

// figures are the numbers that a scorer printed, by their paths, such as "informed.log_error".
type figures map[string]float64

// readFigures reads a JSON object on each line, or the summary of check-imports as "right".
// The figures on a line that names a table begin with that name.
func readFigures(output string) (figures, error) {
	read := figures{}
	for line := range strings.Lines(output) {
		var right, all float64
		if _, err := fmt.Sscanf(line, "%g of %g files right", &right, &all); err == nil {
			read["right"] = right
			continue
		}
		var named struct{ Table string }
		if err := json.Unmarshal([]byte(line), &named); err != nil {
			return nil, fmt.Errorf("cannot read %q: %w", line, err)
		}
		read.add(named.Table, []byte(line))
	}
	return read, nil
}

// add takes in a number, or the numbers within an object. Text and null are no figures.
func (f figures) add(path string, value json.RawMessage) {
	var number *float64
	if json.Unmarshal(value, &number) == nil && number != nil {
		f[path] = *number
		return
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(value, &members) == nil {
		for name, member := range members {
			f.add(strings.TrimPrefix(path+"."+name, "."), member)
		}
	}
}
