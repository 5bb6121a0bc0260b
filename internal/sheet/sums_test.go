package sheet_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"precedent/internal/sheet"
)

// verdicts reads rows such as "Logo,4,5", in which each leading dot is a level of an outline. It writes
// . for a row that counts, ? for a doubtful sum, S for a certain one and ! for one that disagrees.
func verdicts(rows string) (text string) {
	columns, depths := make([][]float64, 2), []int{}
	var clues []sheet.Clue
	for i, row := range strings.Split(rows, "; ") {
		cells := append(strings.Split(row, ","), "")
		for c := range columns {
			figure, err := strconv.ParseFloat(cells[c+1], 64)
			if err != nil {
				figure = math.NaN()
			}
			columns[c] = append(columns[c], figure)
		}
		label := strings.TrimLeft(cells[0], ".")
		sign, _ := sheet.SignOf(label)
		clues, depths = append(clues, sheet.Clue{Sign: sign}), append(depths, len(cells[0])-len(label))
		for above := range i {
			if depths[above] < depths[i] {
				clues[i].Up = int32(i - above)
			}
		}
	}
	for _, sum := range sheet.FindSums(columns, clues) {
		if sum.Disagrees {
			text += "!"
		} else {
			text += string(".?S"[sum.Verdict])
		}
	}
	return text
}

func TestEachKindOfEvidenceForASum(t *testing.T) {
	for name, c := range map[string]struct{ rows, want string }{
		"stated":                         {"Oil,4; Sand,4; Total,8", "..S"},
		"stated and wrong":               {"Oil,4; Sand,4; Summe,9", "..!"},
		"rounded":                        {"Oil,0.33; Sand,0.33; Tar,0.33; ,1", "...S"},
		"likely, of one row":             {"Oil,4; Subtotal hull,4; Sand,3; ,3", ".S.S"},
		"possible, of one row":           {"Oil,4; Total refit,4", ".."},
		"possible, of two":               {"Oil,4; Sand,4; Total refit,8", "..S"},
		"possible, above its rows":       {"Hull total,8; Oil,4; Sand,4; Tar,3", "?..."},
		"a heading":                      {"Hull,8; .Deck,5; ..Oil,5; .Sand,3; Sail,9", "SS..."},
		"a parent that may include them": {"Hull,10; .Oil,5; .Sand,3", "?.."},
		"likely, and out of date":        {"Oil,4; Sand,3; Subtotal hull,6", "..?"},
		"possible, half out of date":     {"Oil,4,1; Sand,3,2; Total hull,7,4", "..?"},
		"a parent with its own":          {"Hull,1; .Oil,5; .Sand,3", "..."},
		"a heading half out of date":     {"Hull,8,9; .Oil,5,5; .Sand,3,6", "?.."},
		"named like a section":           {"Tar,3; Stage 2,8; Oil,4; Sand,4; Rope,5", ".?..."},
		"in capitals":                    {"Tar,3; Oil,4; Sand,4; WOODWORK,8; Rope,5", "...?."},
		"round, by chance":               {"Tar,3; Hull,8; Oil,4; Sand,4; Rope,12; Sail,2", "......"},
		"three round rows":               {"Oil,12; Sand,8; Rope,20", "..."},
		"too odd for chance":             {"Hull,11.75; Oil,4.5; Sand,7.25; Rope,5", "?..."},
		"two figures":                    {"Tar,1,1; Hull,8,9; Oil,4,4; Sand,4,5; Rope,5,2", ".?..."},
		"one of two figures":             {"Tar,1,1; Hull,12,9; Oil,5,4; Sand,7,1; Rope,5,2", "....."},
		"a total counts it":              {"Hull,11.75; Oil,4.5; Sand,7.25; Total,23.5", "...S"},
		"no row left over":               {"Hull,5,7; Oil,2,3; Sand,3,4; Rig,9,11; Mast,4,5; Rope,5,6", "S..S.."},
		"a sum of unmarked sums": {"Hull,12.5; Oil,5; Sand,7.5; Rig,9.25; Mast,4; Rope,5.25; Boat,21.75",
			"?..?..?"},
	} {
		if got := verdicts(c.rows); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
