package tabu

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// maxFactors bounds the equation. A move redraws half of all operators, so the chance that a
// neighbour keeps a good structure falls by more than half with each factor. The paper has 2 and 7.
const maxFactors = 8

type operator uint8

const (
	plus operator = iota
	minus
	times
	operatorCount
)

// equation is effort = c₁ op f₁ op c₂ op f₂ … op C, with multiplication binding tighter.
// It holds arrays, so that trying a neighbour allocates nothing.
type equation struct {
	factors      int
	coefficients [maxFactors + 1]float64 // the last one in use is the constant C
	operators    [2 * maxFactors]operator
}

// operand returns what follows the i-th operator.
func (e *equation) operand(i int, factors []float64) float64 {
	if i%2 == 0 {
		return factors[i/2]
	}
	return e.coefficients[i/2+1]
}

// Applying an operator through these tables avoids a branch that cannot be predicted.
var (
	endsTerm = [4]float64{plus: 1, minus: 1}
	extends  = [4]float64{times: 1}
	nextSign = [4]float64{plus: 1, minus: -1}
)

func (e *equation) value(factors []float64) float64 {
	sum, term := 0.0, e.coefficients[0]
	for i, op := range e.operators[:2*e.factors] {
		sum += term * endsTerm[op&3]
		term = (term*extends[op&3] + nextSign[op&3]) * e.operand(i, factors)
	}
	return sum + term
}

func randomEquation(factors int, random *rand.Rand) equation {
	e := equation{factors: factors}
	for i := range factors + 1 {
		e.coefficients[i] = 1 - random.Float64()
	}
	for i := range 2 * factors {
		e.operators[i] = operator(random.IntN(int(operatorCount)))
	}
	return e
}

// format writes the equation as a sum of products, with the coefficients of each product
// multiplied out and the bare numbers added up.
func (e *equation) format(names []string) string {
	var text strings.Builder
	constant, coefficient, product := 0.0, e.coefficients[0], ""
	endTerm := func() {
		if product == "" {
			constant += coefficient
			return
		}
		writeTerm(&text, coefficient, product)
	}
	for i, op := range e.operators[:2*e.factors] {
		if op != times {
			endTerm()
			coefficient, product = nextSign[op], ""
		}
		if i%2 == 0 {
			product += " × " + names[i/2]
		} else {
			coefficient *= e.coefficients[i/2+1]
		}
	}
	endTerm()
	if constant != 0 {
		writeTerm(&text, constant, "")
	}
	return text.String()
}

func writeTerm(text *strings.Builder, coefficient float64, product string) {
	switch {
	case coefficient < 0 && text.Len() == 0:
		text.WriteString("−")
	case coefficient < 0:
		text.WriteString(" − ")
	case text.Len() > 0:
		text.WriteString(" + ")
	}
	term := strconv.FormatFloat(max(coefficient, -coefficient), 'g', 5, 64) + product
	text.WriteString(strings.TrimPrefix(term, "1 × "))
}
