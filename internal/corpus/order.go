package corpus

import "math"

// Order sorts by rising score and keeps ties as they are. Scores must not be negative. It is a radix
// sort on their bits, which for some hundred scores is several times faster than comparing them.
// It needs a spare slice of the same length.
func Order(scores, spare []Scored) {
	var starts [4][256]int32
	for _, s := range scores {
		bits := math.Float32bits(s.Score)
		starts[0][uint8(bits)]++
		starts[1][uint8(bits>>8)]++
		starts[2][uint8(bits>>16)]++
		starts[3][uint8(bits>>24)]++
	}
	from, to := scores, spare
	for pass := range starts {
		next, sum := &starts[pass], int32(0)
		for digit, count := range next {
			next[digit], sum = sum, sum+count
		}
		for _, s := range from {
			digit := uint8(math.Float32bits(s.Score) >> (8 * pass & 31))
			to[next[digit]] = s
			next[digit]++
		}
		from, to = to, from
	}
}
