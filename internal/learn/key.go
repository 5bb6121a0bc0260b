package learn

import "math"

// key is a float32 as an integer of the same order, whose minimum and maximum are several times faster to find.
type key int32

func keyOf(value float32) key {
	bits := int32(math.Float32bits(value))
	sign := bits >> 31
	return key((bits&math.MaxInt32 ^ sign) - sign) // the magnitude, negated if the sign is set
}

func (k key) value() float32 {
	if k < 0 {
		return -math.Float32frombits(uint32(-k))
	}
	return math.Float32frombits(uint32(k))
}

// below compiles to no branch, which matters because random cuts cannot be predicted.
func below(value, cut key) int {
	if value < cut {
		return 1
	}
	return 0
}
