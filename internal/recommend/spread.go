package recommend

import (
	"math"

	"precedent/internal/stats"
)

// spread is the quantiles of ln(actual hours / base) at the draws' levels.
type spread [draws]float32

// normalSpread has one standard deviation below its median of 0, and another above.
func normalSpread(below, above float64) (s spread) {
	for i, score := range drawScores {
		s[i] = float32(below*min(score, 0) + above*max(score, 0))
	}
	return s
}

func (s *spread) median() float64 { return float64(s[draws/2-1]+s[draws/2]) / 2 }

// variance is that of a normal distribution with the same range from P10 to P90.
func (s *spread) variance() float64 {
	deviation := float64(s[draws-draws/10]-s[draws/10]) / (2 * rangeScore)
	return deviation * deviation
}

// blend moves each quantile by a share of the way to another spread's.
func (s *spread) blend(other *spread, share float64) {
	for i := range s {
		s[i] += float32(share) * (other[i] - s[i])
	}
}

// widen adds variance: a quantile's distance d from the median becomes √(d² + score²·variance).
func (s *spread) widen(variance float64) {
	median := s.median()
	for i, score := range drawScores {
		off := float64(s[i]) - median
		s[i] = float32(median + math.Copysign(math.Sqrt(off*off+score*score*variance), score))
	}
}

// bell is e^(−score²/2) for each draw: 1 at the median, and near 0 in the tails.
var bell = func() (weights [draws]float64) {
	for i, score := range drawScores {
		weights[i] = math.Exp(-score * score / 2)
	}
	return weights
}()

// outcomes returns hours of this shape. Their median is typical, and their tails lie as around another median.
func (s *spread) outcomes(typical, tails float64) *outcomes {
	var o outcomes
	offset, shift := math.Log(tails)-s.median(), math.Log(typical/tails)
	for i, logRatio := range s {
		o[i] = stats.Exp32(float64(logRatio) + offset + shift*bell[i])
	}
	for i := draws / 2; i < draws; i++ { // the shift must not turn the order round
		o[i] = max(o[i], o[i-1], float32(typical))
		below := draws - 1 - i
		o[below] = min(o[below], o[below+1], float32(typical))
	}
	return &o
}
