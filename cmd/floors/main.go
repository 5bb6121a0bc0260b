// Command floors runs the scorers in the shared folder on a built program, and fails if any figure
// misses its floor. It is a check for developers, and is not shipped.
//
//	floors SHARED PROGRAM [PART OF A COMMAND]
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: floors SHARED PROGRAM [PART OF A COMMAND]")
		os.Exit(2)
	}
	only := strings.Join(os.Args[3:], " ")
	chosen := slices.DeleteFunc(checks, func(c check) bool { return !strings.Contains(c.command, only) })
	if err := runAll(os.Stdout, chosen, os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintf(os.Stderr, "floors:\n%v\n", err)
		os.Exit(1)
	}
}

// runAll prints every figure beside its floor, and returns all misses.
func runAll(out io.Writer, checks []check, shared, program string) error {
	if len(checks) == 0 {
		return errors.New("no check has such a command")
	}
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	var misses []error
	for _, c := range checks {
		fmt.Fprintln(out, c.command)
		measured, err := c.measure(shared, program)
		if err != nil {
			misses = append(misses, fmt.Errorf("%s: %w", c.command, err))
			continue
		}
		for _, f := range c.floors {
			value, found := measured[f.figure]
			if !found {
				misses = append(misses, fmt.Errorf("%s: printed no %s", c.command, f.figure))
				continue
			}
			fmt.Fprintf(out, "  %-28s %6g   %s\n", f.figure, value, f)
			if value < f.low || value > f.high {
				misses = append(misses, fmt.Errorf("%s: %s is %g, and must be %s", c.command, f.figure, value, f))
			}
		}
	}
	return errors.Join(misses...)
}

func (c check) measure(shared, program string) (figures, error) {
	words := append(strings.Fields(c.command), program)
	scorer := exec.Command(words[0], words[1:]...)
	scorer.Dir, scorer.Stderr = shared, os.Stderr
	output, err := scorer.Output()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output)
	}
	return readFigures(string(output))
}
