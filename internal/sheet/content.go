package sheet

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/golang/snappy"

	"precedent/internal/fault"
)

const blockSize = 64 << 10

// ErrFileTooLarge refuses a file of more than MaxFileSize.
var ErrFileTooLarge = fault.New(fault.TooLarge, "the file is larger than the limit of %d MB; export it in parts",
	MaxFileSize>>20)

// Content is the bytes of a file. An upload's are held compressed, since they wait in memory and never reach the disk.
// Those of a file on the disk stay there.
type Content struct {
	path   string
	blocks []block
	size   int
	digest [sha256.Size]byte
}

// block is blockSize bytes of a content, or its last ones.
type block struct {
	packed   []byte // nil on the disk
	checksum uint32
}

var errChanged = fault.New(fault.Invalid, "the file has changed while it was read; try again")

// ReadContent returns a file's content, or ErrFileTooLarge once it passes that limit.
func ReadContent(file io.Reader) (Content, error) { return readContent(file, "") }

// LoadContent is ReadContent for a file that can be read again, unless it is a pipe or the like.
func LoadContent(file *os.File) (Content, error) {
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return ReadContent(file)
	}
	return readContent(file, file.Name())
}

func readContent(file io.Reader, path string) (Content, error) {
	content := Content{path: path}
	var next bytes.Buffer
	hash, packed := sha256.New(), make([]byte, snappy.MaxEncodedLen(blockSize))
	for {
		next.Reset()
		// Unlike io.ReadFull, this tells the end of a file from an upload that broke off.
		size, err := next.ReadFrom(io.TeeReader(io.LimitReader(file, blockSize), hash))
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
		read := block{checksum: crc32.ChecksumIEEE(next.Bytes())}
		if path == "" {
			read.packed = bytes.Clone(snappy.Encode(packed, next.Bytes()))
		}
		content.blocks = append(content.blocks, read)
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
		size += len(block.packed)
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
	return io.NewSectionReader(&blockReader{Content: c, at: -1, unpacked: make([]byte, blockSize)}, 0, int64(c.size))
}

// blockReader unpacks one block at a time. A section reader keeps it within the content.
type blockReader struct {
	Content
	at       int
	unpacked []byte
}

func (r *blockReader) ReadAt(into []byte, offset int64) (read int, err error) {
	for read < len(into) {
		next := int(offset) + read
		if next/blockSize != r.at {
			if err := r.unpack(next / blockSize); err != nil {
				return read, err
			}
		}
		read += copy(into[read:], r.unpacked[next%blockSize:])
	}
	return read, nil
}

func (r *blockReader) unpack(i int) (err error) {
	r.at, r.unpacked = -1, r.unpacked[:min(blockSize, r.size-i*blockSize)]
	if r.path == "" {
		_, err = snappy.Decode(r.unpacked, r.blocks[i].packed)
	} else {
		err = readFileAt(r.path, r.unpacked, i*blockSize)
	}
	if err != nil || crc32.ChecksumIEEE(r.unpacked) != r.blocks[i].checksum {
		return errChanged // or the digest would stand for other bytes
	}
	r.at = i
	return nil
}

// readFileAt leaves no file open, so that a Content need not be closed.
func readFileAt(path string, into []byte, offset int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.ReadAt(into, int64(offset))
	return err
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
