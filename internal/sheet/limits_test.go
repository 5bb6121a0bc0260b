package sheet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestALongTextIsReadAsItWasWritten(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		var text strings.Builder
		var want []string
		random := rand.New(rand.NewPCG(1, 1))
		for i, line := 0, 1; text.Len() < 3*chunkSize; i, line = i+1, line+1 {
			note := strings.Repeat("x", 1+random.IntN(30)) + fmt.Sprint(i)
			if text.Len() > chunkSize { // far below what the encoding is told from at a glance
				note += "é"
			}
			switch i % 97 {
			case 50:
				fmt.Fprintf(&text, "%d,5\" disk,%s%s", i, note, end)
				want = append(want, fmt.Sprintf("%d:%d|5\" disk|%s", line, i, note))
			case 51:
				fmt.Fprintf(&text, "%d,\"two%slines\",%s%[2]s", i, end, note)
				want = append(want, fmt.Sprintf("%d:%d|two\nlines|%s", line, i, note))
				line++
			default:
				fmt.Fprintf(&text, "%d,,%s%s", i, note, end)
				want = append(want, fmt.Sprintf("%d:%d||%s", line, i, note))
			}
		}
		sheets, err := ContentOf(text.String()).Sheets(t.Context(), nil)
		if err != nil || len(sheets[0].Rows) != len(want) {
			t.Fatalf("%q: got %v, want %d rows", end, err, len(want))
		}
		for i, row := range sheets[0].Rows {
			if got := fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells(), "|")); got != want[i] {
				t.Fatalf("%q: got %q, want %q", end, got, want[i])
			}
		}
	}
}

func TestTextUpToALimitIsReadAndPastItRefused(t *testing.T) {
	longRow := func(size int) string {
		cells := strings.Repeat(strings.Repeat("a", 1023)+",", size/1024-1)
		return "a,b\n" + cells + strings.Repeat("a", size-len(cells)-1) + "\nc,d\n"
	}
	for refusal, file := range map[string]func(past int) string{
		"columns":          func(past int) string { return strings.Repeat("a,", MaxColumns-1+past) + "a\n" },
		"cell is longer":   func(past int) string { return "a,b\nc," + strings.Repeat("d", MaxCellLength+past) },
		"line 2 is longer": func(past int) string { return longRow(MaxRowLength + past) },
	} {
		if _, err := Parse([]byte(file(0))); err != nil {
			t.Errorf("%s: at the limit, got %v", refusal, err)
		}
		if _, err := Parse([]byte(file(1))); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s: past the limit, got %v", refusal, err)
		}
	}
}

func TestAnUploadThatBreaksOffIsNoShorterFile(t *testing.T) {
	_, err := ReadContent(io.MultiReader(strings.NewReader("a,b\n"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestContentKeepsItsBytesAndTheirDigest(t *testing.T) {
	const sha256OfABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // from FIPS 180-2
	if got := ContentOf("abc").Digest(); got != sha256OfABC {
		t.Errorf("got the digest %s", got)
	}
	file := make([]byte, 2*blockSize+5)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	if err := iotest.TestReader(ContentOf(file).open(), bytes.Clone(file)); err != nil {
		t.Errorf("%.300v", err)
	}
}

func TestAFileOnTheDiskIsReadFromThereUnlessItChanges(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "hours.csv"), strings.Repeat("a,b\n", blockSize)
	writing := os.WriteFile(path, []byte(text), 0o600)
	file, opening := os.Open(path)
	content, loading := LoadContent(file)
	sheets, reading := content.Sheets(t.Context(), nil)
	if err := errors.Join(writing, opening, loading, reading, file.Close()); err != nil {
		t.Fatal(err)
	}
	if len(sheets[0].Rows) != blockSize || content.Held() > 0 || content.Digest() != ContentOf(text).Digest() {
		t.Errorf("got %d rows, %d bytes held and the digest %s", len(sheets[0].Rows), content.Held(), content.Digest())
	}
	for _, changed := range []string{text[:len(text)-4], text[:len(text)-2] + "c\n"} {
		writing = os.WriteFile(path, []byte(changed), 0o600)
		if _, err := content.Sheets(t.Context(), nil); writing != nil || !errors.Is(err, errChanged) {
			t.Errorf("got %v (%v)", err, writing)
		}
	}
}

func TestReadingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, content := range []Content{ContentOf("a,b\n1,2\n"), runningTotals(t, 3, runningForms["sum"])} {
		if _, err := content.Sheets(ctx, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
