package learn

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
	effects []effect
	miss    float32 // the running mean of the absolute error
}

type effect struct {
	mean      float32
	certainty float32 // 1 − variance; the prior variance is 1, and factors scale it
}

// outlier is the multiple of the usual error beyond which an example pulls no harder (Huber).
const outlier = 1.5

// NewAdditive returns a model whose effects are all 0.
func NewAdditive(effects int) *Additive {
	return &Additive{effects: make([]effect, effects), miss: 1}
}

// Predict returns the sum of the inputs' effects, and its variance.
func (a *Additive) Predict(inputs []Input) (mean, variance float32) {
	for _, in := range inputs {
		e := a.effects[in.Effect]
		mean += e.mean * in.Factor
		variance += (1 - e.certainty) * in.Factor * in.Factor
	}
	return mean, variance
}

// Learn moves the inputs' effects towards a target, each as far as it is uncertain.
func (a *Additive) Learn(inputs []Input, target float32) {
	mean, variance := a.Predict(inputs)
	miss, limit := target-mean, outlier*a.miss*(1+variance)
	a.miss += (max(miss, -miss, 0.01) - a.miss) / 200
	miss = min(max(miss, -limit), limit)
	precision := 1 / (1 + variance)
	for _, in := range inputs {
		e := &a.effects[in.Effect]
		share := (1 - e.certainty) * in.Factor
		e.mean += share * precision * miss
		e.certainty += share * share * precision
	}
}
