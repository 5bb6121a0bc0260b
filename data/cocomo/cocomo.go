// Package cocomo holds the constants of COCOMO II.2000 (Boehm et al., Software Cost Estimation with COCOMO II), and
// those of COQUALMO and of Madachy's threat tables as Menzies gives them in "XOMO: Understanding Development Options
// for Autonomy".
package cocomo

import _ "embed"

// Drivers is a CSV file with a row for each of the 5 scale factors, 17 effort multipliers and 3 ways to remove defects:
// its value for effort at each rating from vl to xh, its nearest name in COCOMO 81, and what it means.
//
//go:embed drivers.csv
var Drivers string

// Defects is a CSV file with a row for each driver and each phase in which it acts on defects. At each rating it has
// the multiplier of the defects introduced or, for a way to remove them, the share removed.
//
//go:embed defects.csv
var Defects string

// Threats is a CSV file with a row for each pair of drivers that is dangerous together: the worst rating of each, the
// threat where both are at it, and how many of Madachy's categories list the pair.
//
//go:embed threats.csv
var Threats string
