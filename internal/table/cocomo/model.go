package cocomo

import "math"

// HoursPerMonth is the working hours in COCOMO's person-month.
const HoursPerMonth = 152

// Project is what the model knows of a project.
type Project struct {
	Size    float64 // thousands of lines of code or, once calibrated, the table's unit
	Ratings [DriverCount]int
}

// Model is effort = A × size^(B + 0.01 × Σ scale factors) × Π multipliers.
type Model struct {
	A float64 `json:"a"`
	B float64 `json:"b"`
}

// Published is COCOMO II.2000. It gives person-months for thousands of lines of code.
var Published = Model{A: 2.94, B: 0.91}

// Effort returns the project's effort.
func (m Model) Effort(project Project) float64 {
	scale, multiplier := project.adjustments()
	return m.A * math.Pow(project.Size, m.B+scale) * multiplier
}

// adjustments returns what the ratings add to the exponent, and what they multiply effort by.
func (p Project) adjustments() (scale, multiplier float64) {
	multiplier = 1
	for i, rating := range p.Ratings {
		if driver := &Drivers[i]; driver.Kind == Scale {
			scale += 0.01 * driver.Value(rating)
		} else {
			multiplier *= driver.Value(rating)
		}
	}
	return scale, multiplier
}

var (
	schedule = DriverNamed("sced")
	// stretch is the share of the usual schedule that each rating of sced allows.
	stretch = [...]float64{1: 0.75, 0.85, 1, 1.3, 1.6, 1.6}
)

// Months returns the calendar months that a project of so many person-months takes:
// 3.67 × effort^(0.28 + 0.2 × 0.01 × Σ scale factors), with effort taken without sced, and
// then stretched or compressed as sced says.
func (p Project) Months(personMonths float64) float64 {
	scale, _ := p.adjustments()
	rating := p.Ratings[schedule]
	return 3.67 * math.Pow(personMonths/Drivers[schedule].Value(rating), 0.28+0.2*scale) * stretch[rating]
}
