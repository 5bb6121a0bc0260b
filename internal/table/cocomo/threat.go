package cocomo

import (
	"cmp"
	"slices"

	constants "precedent/data/cocomo"
)

const (
	// threatDivisor brings the sum of the worst project, 373, to 100.
	threatDivisor = 3.73
	maxThreat     = 100
	// LowThreat is the top of the band that Madachy calls low.
	LowThreat = 5
)

// ThreatBand returns Madachy's word for a threat.
func ThreatBand(threat float64) string {
	switch {
	case threat <= LowThreat:
		return "low"
	case threat <= 15:
		return "medium"
	case threat <= 50:
		return "high"
	}
	return "very high"
}

// threatCell is a cell above zero in one of Madachy's tables: two drivers, each at a rating.
type threatCell struct {
	table            int
	drivers, ratings [2]int
	peak             int     // the table's greatest cell, 2 or 4
	points           float64 // the cell, times how often the table counts
}

var threatCells = readThreatCells()

// readThreatCells spells out the tables. The worst corner of each holds its peak, each step away in either driver
// halves that, and below 1 it is 0.
func readThreatCells() (cells []threatCell) {
	for table, record := range records(constants.Threats) {
		first, second := DriverNamed(record[0]), DriverNamed(record[2])
		steps := func(rating int, worst string) int {
			away := rating - 1 - slices.Index(Ratings, worst)
			return max(away, -away)
		}
		peak, count := int(mustNumber(record[4])), mustNumber(record[5])
		for a := Drivers[first].Lowest; a <= Drivers[first].Highest; a++ {
			for b := Drivers[second].Lowest; b <= Drivers[second].Highest; b++ {
				if cell := peak >> (steps(a, record[1]) + steps(b, record[3])); cell > 0 {
					cells = append(cells, threatCell{
						table: table, drivers: [2]int{first, second}, ratings: [2]int{a, b},
						peak: peak, points: count * float64(cell),
					})
				}
			}
		}
	}
	return cells
}

// threatOf returns what a cell adds to the threat: its points times both drivers' effort multipliers, over 3.73.
func (t *Tuning) threatOf(cell *threatCell) float64 {
	first := t.terms[cell.drivers[0]][cell.ratings[0]].multiplier
	second := t.terms[cell.drivers[1]][cell.ratings[1]].multiplier
	return cell.points * t.peaks[cell.peak] * first * second / threatDivisor
}

// Hazard is a pair of drivers that adds to a project's threat.
type Hazard struct {
	Drivers [2]string `json:"drivers"`
	// Ratings are the most dangerous of those that the project allows.
	Ratings [2]string `json:"ratings"`
	Threat  float64   `json:"threat"`
}

// Hazards returns the parts of the threat by the published tables, the greatest first.
func (s *Space) Hazards() []Hazard {
	hazards := []Hazard{}
	tuning, table, worst := PublishedTuning(Published), -1, 0.0
	for _, cell := range s.Profile().cells {
		if cell.table != table {
			table, worst = cell.table, 0
			names := [2]string{Drivers[cell.drivers[0]].Name, Drivers[cell.drivers[1]].Name}
			hazards = append(hazards, Hazard{Drivers: names})
		}
		hazard := &hazards[len(hazards)-1]
		hazard.Threat += tuning.threatOf(&cell)
		if cell.points > worst {
			worst = cell.points
			hazard.Ratings = [2]string{Ratings[cell.ratings[0]-1], Ratings[cell.ratings[1]-1]}
		}
	}
	slices.SortStableFunc(hazards, func(a, b Hazard) int { return cmp.Compare(b.Threat, a.Threat) })
	return hazards
}
