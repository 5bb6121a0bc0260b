package history

// The numbers that stand for no name of a Numbering.
const (
	Blank  int32 = 0  // nothing was entered
	Unseen int32 = -1 // a name that the history does not have
)

// Numbering is a column whose distinct names, compared by Fold, are numbered from 1.
// It never changes, and is safe for concurrent use.
type Numbering struct {
	Of []int32 // each row's number

	spellings []string
	numbers   map[string]int32
}

// NewNumbering numbers the names of so many rows, in the order in which they first occur.
func NewNumbering(rows int, name func(row int32) string) *Numbering {
	n := &Numbering{Of: make([]int32, rows), spellings: []string{""}, numbers: map[string]int32{"": Blank}}
	for row := range int32(rows) {
		n.Of[row] = n.add(name(row))
	}
	return n
}

// add remembers the spelling beside its folded form, so that a repeated name is folded only once.
func (n *Numbering) add(spelling string) int32 {
	if number, seen := n.numbers[spelling]; seen {
		return number
	}
	folded := Fold(spelling)
	number, seen := n.numbers[folded]
	if !seen {
		number = int32(len(n.spellings))
		n.spellings = append(n.spellings, spelling)
		n.numbers[folded] = number
	}
	n.numbers[spelling] = number
	return number
}

// Count returns the number of distinct names, counting Blank.
func (n *Numbering) Count() int { return len(n.spellings) }

// Number returns a name's number, Blank or Unseen.
func (n *Numbering) Number(name string) int32 {
	if number, found := n.numbers[name]; found {
		return number
	}
	if number, found := n.numbers[Fold(name)]; found {
		return number
	}
	return Unseen
}

// Spelling returns a name as the history first has it.
func (n *Numbering) Spelling(number int32) string { return n.spellings[number] }
