package learn

import "slices"

// Input is one active term of an additive model: an effect's number and its factor.
type Input struct {
	Effect int32
	Factor float32
}

// Additive learns a sum of effects one example at a time, by a Kalman filter with a diagonal
// covariance. Like ridge regression it shrinks effects that it has seen little of; unlike it,
// it can say what it would have predicted at any point in a history.
// Variances are in units of the noise's variance.
type Additive struct {
	effects      []effect
	meanAbsError float32 // a running mean
}

type effect struct {
	mean      float32
	explained float32 // 1 − variance; the prior variance is 1, and factors scale it
}

// huberThreshold is the multiple of the usual error beyond which an example pulls no harder (Huber).
const huberThreshold = 1.5

// NewAdditive returns a model whose effects are all 0.
func NewAdditive(effects int) *Additive {
	return &Additive{effects: make([]effect, effects), meanAbsError: 1}
}

// Predict returns the sum of the inputs' effects, and its variance.
func (a *Additive) Predict(inputs []Input) (mean, variance float32) {
	for _, in := range inputs {
		e := a.effects[in.Effect]
		mean += e.mean * in.Factor
		variance += (1 - e.explained) * in.Factor * in.Factor
	}
	return mean, variance
}

// Learn is the Kalman update. With an effect's covariance = its variance · its factor, and the precision
// 1 / (1 + the prediction's variance), its mean gains covariance·precision·residual and its variance
// loses covariance²·precision.
func (a *Additive) Learn(inputs []Input, target float32) {
	mean, variance := a.Predict(inputs)
	residual := target - mean
	limit := huberThreshold * a.meanAbsError * (1 + variance)
	a.meanAbsError += (max(residual, -residual, 0.01) - a.meanAbsError) / 200
	residual = min(max(residual, -limit), limit)
	precision := 1 / (1 + variance)
	for _, in := range inputs {
		e := &a.effects[in.Effect]
		covariance := (1 - e.explained) * in.Factor
		e.mean += covariance * precision * residual
		e.explained += covariance * covariance * precision
	}
}

// Clone returns a model that goes on learning by itself.
func (a *Additive) Clone() *Additive {
	return &Additive{effects: slices.Clone(a.effects), meanAbsError: a.meanAbsError}
}
