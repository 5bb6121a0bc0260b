package corpus

import "math"

// RadixSort sorts by rising score and keeps ties as they are. Scores must not be negative, so that their
// bits order as they do. It needs a spare slice of the same length. Sorting evidence is much of the work
// of advice, and recommend's BenchmarkSortEvidence shows what package slices would cost instead.
func RadixSort(scores, spare []Scored) {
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
			next[digit] = sum
			sum += count
		}
		for _, s := range from {
			digit := uint8(math.Float32bits(s.Score) >> (8 * pass & 31))
			to[next[digit]] = s
			next[digit]++
		}
		from, to = to, from
	}
}
