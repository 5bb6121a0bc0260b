package sources

import (
	"context"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/semaphore"

	"precedent/internal/importer"
	"precedent/internal/sheet"
)

// largeSize is the size past which files take enough memory to matter, in bytes.
const largeSize = 4 << 20

// While files of more than hugeSize are worked on, the heap may grow by only heapGrowth percent between collections.
// For smaller ones that would cost time, and save little.
const (
	hugeSize   = 32 << 20
	heapGrowth = 20
)

// queue bounds the memory that files take. Work on a file takes a multiple of its size, so large files
// take turns. Small ones, which must not wait for those, have a line of their own.
type queue struct {
	small, large *semaphore.Weighted
	arriving     *semaphore.Weighted // the bytes of the large uploads that are on their way or in line
}

func newQueue() queue {
	const smallAtOnce = 4
	return queue{
		small: semaphore.NewWeighted(smallAtOnce), large: semaphore.NewWeighted(1),
		arriving: semaphore.NewWeighted(sheet.MaxFileSize),
	}
}

// Admit waits until there is room to receive an upload of a size, which is negative if it is unknown.
// Call leave once its files have been read.
func (s *Sources) Admit(ctx context.Context, size int64) (leave func(), err error) {
	switch {
	case size < 0, size > sheet.MaxFileSize:
		size = sheet.MaxFileSize
	case size <= largeSize:
		return func() {}, nil
	}
	if err := s.queue.arriving.Acquire(ctx, size); err != nil {
		return nil, err
	}
	return func() { s.queue.arriving.Release(size) }, nil
}

func sizeOf(files []importer.File) (size int) {
	for _, file := range files {
		size += file.Content.Unzipped()
	}
	return size
}

// take does work when it is the files' turn.
func (q queue) take(
	ctx context.Context, files []importer.File, work func() (*ImportResult, error),
) (*ImportResult, error) {
	line, size := q.small, sizeOf(files)
	if size > largeSize {
		line = q.large
	}
	if err := line.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer line.Release(1)
	if size > hugeSize {
		defer debug.SetGCPercent(debug.SetGCPercent(heapGrowth))
		defer runtime.GC() // or the next in line would begin with this work's allowance
	}
	return work()
}
