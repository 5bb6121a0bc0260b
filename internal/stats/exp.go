package stats

import "math"

const expSteps = 256

// expTable has the bits of 2^(step / expSteps).
var expTable = func() (table [expSteps]uint64) {
	for step := range table {
		table[step] = math.Float64bits(math.Exp2(float64(step) / expSteps))
	}
	return table
}()

// Exp32 returns eˣ in single precision, for an x within ±700. Advice takes thousands of these for each job, and
// BenchmarkExp32 shows what math.Exp would cost. With x = (steps / expSteps)·ln 2 + rest, it is
//
//	2^(steps / expSteps) · (1 + rest + rest²/2)
func Exp32(x float64) float32 {
	const rounder = 0x1.8p52 // a sum with it has the nearest integer in its lowest bits
	rounded := x*(expSteps/math.Ln2) + rounder
	steps, rest := math.Float64bits(rounded), x-(rounded-rounder)*(math.Ln2/expSteps)
	return float32(math.Float64frombits(expTable[steps%expSteps]+steps/expSteps<<52) * (1 + rest + rest*rest/2))
}
