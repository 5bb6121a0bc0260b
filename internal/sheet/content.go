package sheet

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/golang/snappy"

	"precedent/internal/fault"
)

const blockSize = 64 << 10

// ErrFileTooLarge refuses a file of more than MaxFileSize.
var ErrFileTooLarge = fault.New(fault.TooLarge, "the file is larger than the limit of %d MB; export it in parts",
	MaxFileSize>>20)

// Content is the bytes of a file. It is held compressed, since an upload waits in memory and never reaches the disk.
type Content struct {
	blocks [][]byte
	size   int
	digest [sha256.Size]byte
}

// ReadContent returns a file's content, or ErrFileTooLarge once it passes that limit.
func ReadContent(file io.Reader) (Content, error) {
	var content Content
	var block bytes.Buffer
	hash, packed := sha256.New(), make([]byte, snappy.MaxEncodedLen(blockSize))
	for {
		block.Reset()
		// Unlike io.ReadFull, this tells the end of a file from an upload that broke off.
		size, err := block.ReadFrom(io.TeeReader(io.LimitReader(file, blockSize), hash))
		if err != nil {
			return Content{}, fmt.Errorf("reading: %w", err)
		}
		if size == 0 {
			hash.Sum(content.digest[:0])
			return content, nil
		}
		if content.size += int(size); content.size > MaxFileSize {
			return Content{}, ErrFileTooLarge
		}
		content.blocks = append(content.blocks, bytes.Clone(snappy.Encode(packed, block.Bytes())))
	}
}

// ContentOf is ReadContent for a short file that is in memory. One past the limit is empty.
func ContentOf[T string | []byte](file T) Content {
	content, _ := ReadContent(bytes.NewReader([]byte(file))) // only the limit can fail
	return content
}

// Digest identifies the bytes.
func (c Content) Digest() string { return fmt.Sprintf("%x", c.digest) }

// Held returns how many bytes of memory the content takes.
func (c Content) Held() (size int) {
	for _, block := range c.blocks {
		size += len(block)
	}
	return size
}

// Unzipped returns the size of a text file, or of the parts of a workbook.
func (c Content) Unzipped() int {
	if size, err := unzippedSize(c.open()); err == nil {
		return size
	}
	return c.size
}

func (c Content) open() *io.SectionReader {
	return io.NewSectionReader(&blockReader{blocks: c.blocks, at: -1}, 0, int64(c.size))
}

// blockReader unpacks one block at a time. A section reader keeps it within the content.
type blockReader struct {
	blocks   [][]byte
	at       int64
	unpacked []byte
}

func (r *blockReader) ReadAt(into []byte, offset int64) (read int, err error) {
	for read < len(into) {
		next := offset + int64(read)
		if next/blockSize != r.at {
			r.at = next / blockSize
			if r.unpacked, err = snappy.Decode(r.unpacked[:cap(r.unpacked)], r.blocks[r.at]); err != nil {
				return read, err
			}
		}
		read += copy(into[read:], r.unpacked[next%blockSize:])
	}
	return read, nil
}

// interruptible fails once its context has ended.
type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(into)
}
