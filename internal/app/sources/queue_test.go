package sources

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"precedent/internal/importer"
	"precedent/internal/sheet"
)

// largeFile is a file that the blank lines at its end make large.
func largeFile(text string) []importer.File {
	return []importer.File{file(text + strings.Repeat(strings.Repeat(" ", 1023)+"\n", largeSize/1024+1))}
}

func TestLargeFilesTakeTurnsAndSmallOnesPass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, began, release := newQueue(), make(chan string, 4), make(chan struct{})
		enter := func(ctx context.Context, name string, files []importer.File) {
			go func() {
				_, _ = q.take(ctx, files, func() (*ImportResult, error) {
					began <- name
					<-release
					return &ImportResult{}, nil
				})
			}()
			synctest.Wait()
		}
		impatient, cancel := context.WithCancel(t.Context())
		enter(t.Context(), "first", largeFile(""))
		enter(impatient, "cancelled", largeFile(""))
		enter(t.Context(), "second", largeFile(""))
		enter(t.Context(), "small", []importer.File{file(timesheet)})
		cancel()
		synctest.Wait()
		close(release)
		synctest.Wait()
		close(began)
		var order []string
		for name := range began {
			order = append(order, name)
		}
		if got := strings.Join(order, " "); got != "first small second" {
			t.Errorf("they began in the order %s", got)
		}
	})
}

func TestAnUploadWaitsForRoom(t *testing.T) {
	s := &Sources{queue: newQueue()}
	leave, err := s.Admit(t.Context(), sheet.MaxFileSize-largeSize)
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		for size, want := range map[int64]error{
			largeSize: nil, largeSize + 1: context.DeadlineExceeded, -1: context.DeadlineExceeded,
		} {
			ctx, cancel := context.WithTimeout(t.Context(), uploadKeptFor)
			if _, err := s.Admit(ctx, size); !errors.Is(err, want) {
				t.Errorf("%d bytes: got %v, want %v", size, err, want)
			}
			cancel()
		}
	})
	leave()
	if !s.queue.arriving.TryAcquire(sheet.MaxFileSize) {
		t.Error("the room was not given back")
	}
}

func TestALargeUploadWaitsWithoutItsRowsAndIsStoredWithThem(t *testing.T) {
	f := newFirm(t)
	upload, err := f.Receive(t.Context(), largeFile(workbook+"Shop,Acme,2024-01-08,Design,8,9\n"), 0, nil)
	if err != nil || upload.Preview.Readings[0].Batch.Parts != nil || upload.Preview.Read.Jobs != 1 {
		t.Fatalf("got %v, want a preview of one job without its rows", err)
	}
	if _, err := f.Confirm(t.Context(), upload, nil, false, nil); err != nil {
		t.Fatal(err)
	}
	f.wants("confirmed", "Shop: Design 8/9")
}
