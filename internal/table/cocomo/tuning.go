package cocomo

import "math"

// Factors are what one rating of one driver does.
type Factors struct {
	// Effort is a multiplier or, for a scale factor, its value.
	Effort float64
	// Defects multiply each phase's defects.
	Defects [PhaseCount]float64
}

// PublishedFactors returns the factors in the published tables.
func PublishedFactors(driver, rating int) Factors {
	return Factors{Effort: Drivers[driver].Value(rating), Defects: defectFactors[driver][rating]}
}

// term is Factors in the form in which they add up over a project's drivers.
type term struct {
	scale         float64
	multiplier    float64 // 1 for a scale factor, which is also how it counts in a threat
	logMultiplier float64
	logDefects    [PhaseCount]float64
}

// Tuning is one set of all the models' constants.
type Tuning struct {
	model Model
	terms [DriverCount][7]term
	peaks [5]float64 // the weight of a threat table, by its peak
}

// NewTuning returns the tuning with these factors. Minor and major weigh the threat tables that peak at 2 and at 4.
func NewTuning(model Model, factors func(driver, rating int) Factors, minor, major float64) *Tuning {
	t := &Tuning{model: model, peaks: [5]float64{2: minor, 4: major}}
	for d := range Drivers {
		for rating := Drivers[d].Lowest; rating <= Drivers[d].Highest; rating++ {
			f, term := factors(d, rating), &t.terms[d][rating]
			if Drivers[d].Kind == Scale {
				term.scale, term.multiplier = f.Effort, 1
			} else {
				term.multiplier, term.logMultiplier = f.Effort, math.Log(f.Effort)
			}
			for phase, factor := range f.Defects {
				term.logDefects[phase] = math.Log(factor)
			}
		}
	}
	return t
}

// PublishedTuning returns the published tables with a model's A and B.
func PublishedTuning(model Model) *Tuning { return NewTuning(model, PublishedFactors, 1, 1) }
