package corpus

import "precedent/internal/history"

// The numbers that stand for no name of the history.
const (
	Blank int32 = 0  // nothing was entered
	Novel int32 = -1 // a name that the history does not have
)

// Names is a column whose distinct names, compared by history.Fold, are numbered from 1.
type Names struct {
	Of []int32 // each row's number

	spellings []string
	numbers   map[string]int32
}

func newNames(rows int, name func(row int32) string) *Names {
	n := &Names{Of: make([]int32, rows), spellings: []string{""}, numbers: map[string]int32{"": Blank}}
	for row := range int32(rows) {
		n.Of[row] = n.add(name(row))
	}
	return n
}

// add remembers the spelling beside its folded form, so that a repeated name is folded only once.
func (n *Names) add(spelling string) int32 {
	number, seen := n.numbers[spelling]
	if seen {
		return number
	}
	folded := history.Fold(spelling)
	if number, seen = n.numbers[folded]; seen {
		n.numbers[spelling] = number
		return number
	}
	number = int32(len(n.spellings))
	n.spellings = append(n.spellings, spelling)
	n.numbers[folded], n.numbers[spelling] = number, number
	return number
}

// Count returns the number of distinct names, counting Blank.
func (n *Names) Count() int { return len(n.spellings) }

// Number returns a name's number, Blank or Novel.
func (n *Names) Number(name string) int32 {
	if number, found := n.numbers[name]; found {
		return number
	}
	if number, found := n.numbers[history.Fold(name)]; found {
		return number
	}
	return Novel
}

// Spelling returns a name as the history first has it.
func (n *Names) Spelling(number int32) string { return n.spellings[number] }
