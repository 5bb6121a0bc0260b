package stats

import (
	"cmp"
	"math"
	"slices"
)

// exactPairs is the most pairs for which Wilcoxon counts every assignment of signs.
const exactPairs = 50

// Wilcoxon returns the two-sided p-value of the signed-rank test that paired values do not
// differ. Equal pairs are dropped and tied differences share their mean rank. Up to 50 pairs
// it is exact; above, it is the normal approximation without a continuity correction.
func Wilcoxon(a, b []float64) float64 {
	var differences []float64
	for i := range a {
		if a[i] != b[i] {
			differences = append(differences, a[i]-b[i])
		}
	}
	if len(differences) == 0 {
		return 1
	}
	sizes := make([]float64, len(differences))
	for i, difference := range differences {
		sizes[i] = math.Abs(difference)
	}
	ranks := Ranks(sizes)
	var positive, total, squares float64
	for i, rank := range ranks {
		if differences[i] > 0 {
			positive += rank
		}
		total += rank
		squares += rank * rank
	}
	smaller := min(positive, total-positive)
	if len(ranks) <= exactPairs {
		return min(1, 2*signedRankTail(ranks, smaller))
	}
	z := (total/2 - smaller) / math.Sqrt(squares/4)
	return math.Erfc(z / math.Sqrt2)
}

// signedRankTail returns the chance that a random subset of ranks sums to at most limit.
func signedRankTail(ranks []float64, limit float64) float64 {
	// Mean ranks are halves, so doubled sums can index a slice.
	chance := make([]float64, int(2*limit)+1)
	chance[0] = 1
	for _, rank := range ranks {
		for sum := len(chance) - 1; sum >= 0; sum-- {
			chance[sum] /= 2
			if rest := sum - int(2*rank); rest >= 0 {
				chance[sum] += chance[rest] / 2
			}
		}
	}
	return Mean(chance) * float64(len(chance))
}

// Ranks returns each value's rank from 1, with equal values sharing their mean rank.
func Ranks(values []float64) []float64 {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	ranks := make([]float64, len(values))
	for start := 0; start < len(order); {
		end := start + 1
		for end < len(order) && values[order[end]] == values[order[start]] {
			end++
		}
		for _, i := range order[start:end] {
			ranks[i] = float64(start+end+1) / 2
		}
		start = end
	}
	return ranks
}
