package words

import (
	"math"
	"strconv"
)

// Fixed writes a statistic with this many decimals: "0.250".
func Fixed(value float64, decimals int) string { return strconv.FormatFloat(value, 'f', decimals, 64) }

// Significant writes a statistic of any size to at most this many digits: "2.94", "1.2e+05".
func Significant(value float64, digits int) string {
	return strconv.FormatFloat(value, 'g', digits, 64)
}

// FinePercent writes a share to a tenth of a percent: "35.0%".
func FinePercent(share float64) string { return Fixed(100*share, 1) + "%" }

// PValue writes the p-value of a test: "0.042", or "<0.001".
func PValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return Fixed(p, 3)
}

// Points writes a change in a score, with its sign and one decimal: "−1.5", "+0.2", "±0".
func Points(change float64) string {
	switch size := Fixed(math.Abs(change), 1); {
	case size == "0.0":
		return "±0"
	case change < 0:
		return "−" + size
	default:
		return "+" + size
	}
}
