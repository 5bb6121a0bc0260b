package sheet

import "strings"

// Unneeded is shown the first rows of a long text file, and returns the columns whose texts nobody will read.
// Their later cells are abridged, since descriptions and comments are most of a tracker's export.
type Unneeded func(first *Sheet) (columns []int)

const (
	wholeRows      = 1000
	abridgedLength = 80 // bytes; any figure, date or name of a total is shorter
)

func abridge(cells []string, columns []int) {
	for _, column := range columns {
		if column >= len(cells) || len(cells[column]) > MaxCellLength { // which is refused in any column
			continue
		}
		if text := strings.TrimSpace(cells[column]); len(text) > abridgedLength {
			cells[column] = strings.ToValidUTF8(text[:abridgedLength], "") + "…"
		}
	}
}
