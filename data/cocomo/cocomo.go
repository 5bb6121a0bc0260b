// Package cocomo holds the constants of COCOMO II.2000 (Boehm et al., Software Cost Estimation with COCOMO II).
package cocomo

import _ "embed"

// Drivers is a CSV file with a row for each of the 5 scale factors and 17 effort multipliers:
// its value at each rating from vl to xh, its nearest name in COCOMO 81, and what it means.
//
//go:embed drivers.csv
var Drivers string
