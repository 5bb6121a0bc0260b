package sheet

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"
)

// Row is a row that is not blank. Its cells are trimmed, and the empty ones at its end are left out.
type Row struct {
	Line   int // where the row starts in its file or worksheet, from 1
	Width  int // of a row of text, with the empty cells at its end
	Indent int // the most spaces that stood before one of its words

	cells []textID
	texts *texts
}

// With returns the row with other cells.
func (r Row) With(cells ...string) Row {
	r.texts = &texts{}
	r.cells = r.texts.addAll(cells)
	return r
}

// Len returns the number of cells.
func (r Row) Len() int { return len(r.cells) }

// Cell returns the text in a column, or "" if the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.texts.get(r.cells[column])
}

// Cells returns a copy of the cells.
func (r Row) Cells() []string {
	cells := make([]string, len(r.cells))
	for column, cell := range r.All() {
		cells[column] = cell
	}
	return cells
}

// All yields each column and its cell.
func (r Row) All() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for column, id := range r.cells {
			if !yield(column, r.texts.get(id)) {
				return
			}
		}
	}
}

// Filled counts the cells that are not empty.
func (r Row) Filled() int {
	filled := 0
	for _, id := range r.cells {
		if id != noText {
			filled++
		}
	}
	return filled
}

// texts holds the cells of a file. An export repeats most of its values and leaves many cells empty, so a cell is
// four bytes that point to a shared text, where a string alone would take sixteen.
type texts struct {
	chunks []*strings.Builder // each text follows its length
	recent map[string]textID
}

// textID is the number of a text's chunk, from 1, followed by offsetBits for its place there.
type textID uint32

const (
	noText     textID = 0
	offsetBits        = 20
	chunkSize         = 1 << offsetBits
	lengthSize        = 3 // bytes, enough for MaxCellLength
	mostRecent        = 1 << 16
)

func (t *texts) get(id textID) string {
	if id == noText {
		return ""
	}
	rest := t.chunks[id>>offsetBits-1].String()[id%chunkSize:]
	return rest[lengthSize:][:int(rest[0])|int(rest[1])<<8|int(rest[2])<<16]
}

func (t *texts) addAll(cells []string) []textID {
	ids := slices.Grow([]textID{}, len(cells))
	for _, cell := range cells {
		ids = append(ids, t.add(cell))
	}
	return ids
}

func (t *texts) add(text string) textID {
	if text == "" {
		return noText
	}
	if id, known := t.recent[text]; known {
		return id
	}
	if len(t.chunks) == 0 {
		t.chunks, t.recent = []*strings.Builder{{}}, map[string]textID{} // it grows as needed, since most files are small
	}
	chunk := t.chunks[len(t.chunks)-1]
	if chunk.Len()+lengthSize+len(text) > chunkSize {
		chunk = &strings.Builder{}
		chunk.Grow(chunkSize)
		t.chunks = append(t.chunks, chunk)
	}
	id := textID(len(t.chunks)<<offsetBits | chunk.Len())
	var length [4]byte
	binary.LittleEndian.PutUint32(length[:], uint32(len(text)))
	chunk.Write(length[:lengthSize])
	chunk.WriteString(text)
	if len(t.recent) == mostRecent {
		clear(t.recent)
	}
	t.recent[t.get(id)] = id
	return id
}
