package sheet_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"precedent/internal/sheet"
)

// invented is a sheet of projects' jobs, with the rows that its generator made as sums.
type invented struct {
	random  *rand.Rand
	figure  func(*rand.Rand) float64
	columns [][]float64
	clues   []sheet.Clue
	sums    []int
}

var kindsOfFigures = []struct {
	name   string
	figure func(*rand.Rand) float64
}{
	{"round", func(r *rand.Rand) float64 { return []float64{1, 2, 2, 4, 4, 4, 6, 8, 8, 12, 16, 24, 40}[r.IntN(13)] }},
	{"whole", func(r *rand.Rand) float64 { return math.Ceil(6 * math.Exp(r.NormFloat64())) }},
	{"quarters", func(r *rand.Rand) float64 { return math.Ceil(24*math.Exp(r.NormFloat64())) / 4 }},
}

// addJobs adds a project. Its second column is the first in a third of the jobs, as firms that book the plan have it.
func (s *invented) addJobs(count int) {
	for i := range count {
		figure := s.figure(s.random)
		for c := range s.columns {
			if c > 0 && s.random.IntN(3) > 0 {
				figure = math.Ceil(2*figure*math.Exp(s.random.NormFloat64()/2)) / 2
			}
			s.columns[c] = append(s.columns[c], figure)
		}
		s.clues = append(s.clues, sheet.Clue{Sign: sheet.Plain, Opens: i == 0})
	}
}

// makeSum turns a row into the sum of the next ones.
func (s *invented) makeSum(row, parts int, sign sheet.Sign) {
	for _, column := range s.columns {
		column[row] = 0
		for _, figure := range column[row+1 : row+1+parts] {
			column[row] += figure
		}
	}
	s.clues[row].Sign, s.sums = sign, append(s.sums, row)
}

// share returns how often a sheet has any sum found in it or, if it was given some, all of those,
// and how often a job is certain to be one.
func share(sheets, columns int, figure func(*rand.Rand) float64, fill func(*invented)) (found, certain float64) {
	for seed := range sheets {
		s := &invented{
			random: rand.New(rand.NewPCG(uint64(seed), 7)), figure: figure, columns: make([][]float64, columns),
		}
		fill(s)
		sums, all, some, sure := sheet.FindSums(s.columns, s.clues), true, false, false
		for _, row := range s.sums {
			all = all && sums[row].Verdict != sheet.NotASum
			sums[row] = sheet.Sum{}
		}
		for _, sum := range sums {
			some, sure = some || sum.Verdict != sheet.NotASum, sure || sum.Verdict == sheet.Certain
		}
		if s.sums == nil && some || s.sums != nil && all {
			found += 1 / float64(sheets)
		}
		if sure {
			certain += 1 / float64(sheets)
		}
	}
	return found, certain
}

func projects(count int) func(*invented) {
	return func(s *invented) {
		for range count {
			s.addJobs(3 + s.random.IntN(8))
		}
	}
}

// lone puts one sum at the top of a project, between two sets of others.
func lone(others, parts, further int, sign sheet.Sign) func(*invented) {
	return func(s *invented) {
		projects(others)(s)
		row := len(s.clues)
		s.addJobs(1 + parts + further)
		s.makeSum(row, parts, sign)
		projects(others)(s)
	}
}

// phases gives each project some phases of three jobs.
func phases(count, each int) func(*invented) {
	return func(s *invented) {
		for range count {
			row := len(s.clues)
			s.addJobs(4 * each)
			for phase := range each {
				s.makeSum(row+4*phase, 3, sheet.Plain)
			}
		}
	}
}

// With -v, this prints the figures of docs/figures.md.
func TestUnmarkedSumsAreFoundAndChanceMostlyIsNot(t *testing.T) {
	for _, c := range []struct {
		name   string
		sheets int
		fill   func(*invented)
		bounds [2]float64 // for one and two columns: the most that may be asked about, or the least to be found
	}{
		{"no sum in 1 project", 1000, projects(1), [2]float64{0.08, 0.02}},
		{"no sum in 5 projects", 500, projects(5), [2]float64{0.08, 0.04}},
		{"no sum in 1,000 projects", 40, projects(1000), [2]float64{0.13, 0.13}},
		{"a named sum in 1,000 projects", 10, lone(500, 2, 2, sheet.Section), [2]float64{0.99, 0.99}},
		{"3 phases in each of 3 projects", 200, phases(3, 3), [2]float64{0.98, 0.98}},
		{"a sum of 2 among 5 rows", 300, lone(0, 2, 2, sheet.Plain), [2]float64{0.2, 0.8}},
		{"a sum of 4 among 5 projects", 300, lone(2, 4, 2, sheet.Plain), [2]float64{0.15, 0.9}},
		{"a project's sum among 5 projects", 300, lone(2, 4, 0, sheet.Plain), [2]float64{0.5, 0.95}},
		{"a sum of 4 among 1,000 projects", 20, lone(500, 4, 2, sheet.Plain), [2]float64{0, 0.05}},
	} {
		for i, bound := range c.bounds {
			for _, kind := range kindsOfFigures {
				found, wrong := share(c.sheets, i+1, kind.figure, c.fill)
				result := fmt.Sprintf("%s, %d columns of %s figures: %.0f%%", c.name, i+1, kind.name, 100*found)
				t.Log(result)
				if isPlain := strings.HasPrefix(c.name, "no sum"); isPlain && found > bound || !isPlain && found < bound {
					t.Error(result)
				}
				if wrong > 0 {
					t.Errorf("%s, and a job was taken for a certain sum", result)
				}
			}
		}
	}
}
