package sheet

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
)

var errLongRecord = errors.New("the record is too long")

// window passes text on to a CSV reader, and keeps it from the start of the current record, which may have to be read
// a second time. So a file is never in memory whole.
type window struct {
	ctx    context.Context
	source io.Reader
	err    error // what ended the source

	kept        []byte
	passed      int  // how much of it was passed on
	lines       int  // before it
	last        byte // of the source so far
	returnsOnly bool // lines end as in Excel's "CSV (Macintosh)"
}

// newWindow begins with sampleSize bytes kept, or all of a shorter text.
func newWindow(ctx context.Context, text io.Reader) *window {
	w := &window{ctx: ctx, source: text}
	for w.err == nil && len(w.kept) < sampleSize {
		w.fill()
	}
	w.returnsOnly = bytes.Count(w.kept, []byte("\r")) > 2*bytes.Count(w.kept, []byte("\n"))
	w.endLines(w.kept)
	return w
}

// windowOn returns a window on a text that is in memory.
func windowOn(text []byte) *window { return &window{kept: text, err: io.EOF} }

func (w *window) Read(into []byte) (int, error) {
	for w.passed == len(w.kept) && w.err == nil {
		w.fill()
	}
	if w.passed == len(w.kept) {
		return 0, w.err
	}
	if w.passed == MaxRowLength {
		return 0, errLongRecord
	}
	read := copy(into, w.kept[w.passed:min(len(w.kept), MaxRowLength)])
	w.passed += read
	return read, nil
}

func (w *window) fill() {
	const step = 4096
	if w.err = w.ctx.Err(); w.err != nil {
		return
	}
	if cap(w.kept)-len(w.kept) < step {
		w.kept = slices.Grow(w.kept, max(4*step, len(w.kept)))
	}
	room := w.kept[len(w.kept):cap(w.kept)]
	read, err := w.source.Read(room)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, errChanged) || bytes.IndexByte(room[:read], 0) >= 0 {
		err = errNoText
	}
	w.kept, w.err = w.kept[:len(w.kept)+read], err
	w.endLines(room[:read])
}

// endLines makes the lines of text that has just arrived end in \n.
func (w *window) endLines(text []byte) {
	if w.returnsOnly {
		copy(text, bytes.ReplaceAll(text, []byte("\r"), []byte("\n")))
	}
	if len(text) > 0 {
		w.last = text[len(text)-1]
	}
}

// drop moves on by some bytes, and returns them.
func (w *window) drop(size int) []byte {
	dropped := w.kept[:size]
	w.kept, w.passed = w.kept[size:], max(0, w.passed-size)
	w.lines += bytes.Count(dropped, []byte("\n"))
	return dropped
}

// rewind passes on all that is kept once more.
func (w *window) rewind() { w.passed = 0 }
