package cocomo

import "math"

// Outcome is what the four models say of a project.
type Outcome struct {
	Effort  float64
	Months  float64 // of the calendar
	Defects float64 // those left at delivery
	Threat  float64 // from 0 to 100
}

// Effect is the difference between two outcomes.
type Effect struct {
	// Effort, Months and Defects are factors: 0.9 is a tenth less.
	Effort  float64 `json:"effort"`
	Months  float64 `json:"months"`
	Defects float64 `json:"defects"`
	// Threat is the points added, since a threat is often 0.
	Threat float64 `json:"threat"`
}

// Against returns the effect of going from before to this outcome.
func (o Outcome) Against(before Outcome) Effect {
	return Effect{
		Effort: o.Effort / before.Effort, Months: o.Months / before.Months,
		Defects: o.Defects / before.Defects, Threat: o.Threat - before.Threat,
	}
}

// Profile is the typical project of a space. It has the middle size, and each driver counts with the mean of its open
// ratings: the geometric mean where factors multiply. So settling a driver scales effort by the same factor whatever
// the other drivers are, which a median of sampled projects does not do.
type Profile struct {
	size       float64
	shares     []share
	logStretch float64
	cells      []threatCell // those that can occur, with their points times their chance
}

// share is the chance of one rating.
type share struct {
	driver, rating int
	chance         float64
}

// Profile returns the typical project, ready to be estimated under many tunings.
func (s *Space) Profile() *Profile {
	sizes := s[SizeAxis].Ends()
	p := &Profile{size: (sizes.Low + sizes.High) / 2, shares: make([]share, 0, 2*DriverCount)}
	var chances [DriverCount][7]float64
	for d := range chances {
		chance := 1 / float64(len(s[d].Values))
		for _, value := range s[d].Values {
			rating := int(value.Low)
			chances[d][rating] += chance
			p.shares = append(p.shares, share{d, rating, chance})
			if d == schedule {
				p.logStretch += chance * math.Log(stretch[rating])
			}
		}
	}
	for _, cell := range threatCells {
		cell.points *= chances[cell.drivers[0]][cell.ratings[0]] * chances[cell.drivers[1]][cell.ratings[1]]
		if cell.points > 0 {
			p.cells = append(p.cells, cell)
		}
	}
	return p
}

// Outcome runs the four models. Every typical figure and every effect that is shown comes from here.
func (t *Tuning) Outcome(p *Profile) (o Outcome) {
	var scale, logMultiplier, logRush float64
	var logDefects [PhaseCount]float64
	for _, s := range p.shares {
		term := &t.terms[s.driver][s.rating]
		scale += s.chance * term.scale
		logMultiplier += s.chance * term.logMultiplier
		logDefects[0] += s.chance * term.logDefects[0]
		logDefects[1] += s.chance * term.logDefects[1]
		logDefects[2] += s.chance * term.logDefects[2]
		if s.driver == schedule {
			logRush += s.chance * term.logMultiplier
		}
	}
	o.Effort = t.model.effort(p.size, scale, math.Exp(logMultiplier))
	o.Months = usualMonths(o.Effort/math.Exp(logRush), scale) * math.Exp(p.logStretch)
	for phase, rate := range defectRates {
		o.Defects += rate * p.size * math.Exp(logDefects[phase])
	}
	for i := range p.cells {
		o.Threat += t.threatOf(&p.cells[i])
	}
	o.Threat = min(o.Threat, maxThreat)
	return o
}
