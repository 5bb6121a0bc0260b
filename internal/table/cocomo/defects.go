package cocomo

import (
	"slices"
	"strconv"

	constants "precedent/data/cocomo"
)

// PhaseCount is the phases in which COQUALMO has defects introduced: requirements, design and code.
const PhaseCount = 3

var (
	phases = []string{"requirements", "design", "code"}
	// defectRates are the defects that each phase of a nominal project introduces in a thousand lines.
	defectRates = [PhaseCount]float64{10, 20, 30}
	// defectFactors holds what each rating of each driver multiplies a phase's defects by. For a way to remove
	// defects that is the share which it leaves, so the defects left are Σ rate × size × Π factors over the phases.
	defectFactors = readDefectFactors()
)

func readDefectFactors() (factors [DriverCount][7][PhaseCount]float64) {
	for d := range factors {
		for rating := range factors[d] {
			factors[d][rating] = [PhaseCount]float64{1, 1, 1}
		}
	}
	for _, record := range records(constants.Defects) {
		d, phase := DriverNamed(record[0]), slices.Index(phases, record[1])
		for rating := Drivers[d].Lowest; rating <= Drivers[d].Highest; rating++ {
			value := mustNumber(record[rating+1])
			if Drivers[d].Kind == Removes {
				value = 1 - value
			}
			factors[d][rating][phase] = value
		}
	}
	return factors
}

func mustNumber(cell string) float64 {
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		panic("a file in data/cocomo is broken: " + err.Error())
	}
	return value
}
