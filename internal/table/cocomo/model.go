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
	scale, multiplier := 0.0, 1.0
	for i, rating := range project.Ratings {
		if driver := &Drivers[i]; driver.Kind == Scale {
			scale += driver.Value(rating)
		} else {
			multiplier *= driver.Value(rating)
		}
	}
	return m.effort(project.Size, scale, multiplier)
}

// effort takes the sum of the scale factors and the product of the multipliers.
func (m Model) effort(size, scale, multiplier float64) float64 {
	return m.A * math.Pow(size, m.B+0.01*scale) * multiplier
}

var (
	schedule = DriverNamed("sced")
	// stretch is the share of the usual schedule that each rating of sced allows.
	stretch = [...]float64{1: 0.75, 0.85, 1, 1.3, 1.6}
)

// usualMonths returns the calendar months of a project that is neither rushed nor stretched:
// 3.67 × effort^(0.28 + 0.002 × Σ scale factors), with effort in person-months and taken without sced.
func usualMonths(effort, scale float64) float64 { return 3.67 * math.Pow(effort, 0.28+0.002*scale) }
