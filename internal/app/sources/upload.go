package sources

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/importer"
	"precedent/internal/offer"
	"precedent/internal/sheet"
)

// Uploaded files wait in memory only, since they hold what is never stored.
const (
	uploadKeptFor   = 2 * time.Hour
	mostUploadBytes = sheet.MaxFileSize * 5 / 4 // that all uploads hold; past it, the oldest are dropped
)

// Upload is files that wait for their user's decision, with what importing them would do. It is not changed once made.
type Upload struct {
	ID      string
	Files   []importer.File
	Preview *ImportResult
	// For is the won offer whose hours the files are to give, if they were uploaded for one.
	For offer.ID

	owner int64
	apart []Place // sheets that are mapped alone, though others are like them
}

type uploads struct {
	mutex   sync.Mutex
	waiting []*Upload // oldest first
}

func (u *uploads) put(upload *Upload) {
	u.drop(upload.ID)
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.waiting = append(u.waiting, upload)
	size := 0
	for i, waiting := range slices.Backward(u.waiting) {
		if size += waiting.held(); size > mostUploadBytes && waiting != upload {
			u.waiting = slices.Delete(u.waiting, 0, i+1)
			return
		}
	}
}

// held returns about how many bytes of memory an upload takes.
func (u *Upload) held() (size int) {
	const rowSize = 300
	for i, file := range u.Files {
		size += file.Content.Held()
		for _, part := range u.Preview.Readings[i].Batch.Parts {
			size += rowSize * len(part.Rows)
		}
	}
	return size
}

func (u *uploads) drop(id string) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.waiting = slices.DeleteFunc(u.waiting, func(upload *Upload) bool { return upload.ID == id })
}

// Receive reads uploaded files for a preview, and keeps them for the person who sent them.
func (s *Sources) Receive(
	ctx context.Context, files []importer.File, forOffer offer.ID, progress func(done, total int),
) (*Upload, error) {
	id := rand.Text()
	time.AfterFunc(uploadKeptFor, func() { s.uploads.drop(id) })
	return s.previewUpload(ctx, Upload{ID: id, For: forOffer, owner: auth.ActorFrom(ctx).ID}, files, progress)
}

func (s *Sources) previewUpload(
	ctx context.Context, upload Upload, files []importer.File, progress func(done, total int),
) (*Upload, error) {
	preview, err := s.Preview(ctx, files, progress)
	if err != nil {
		return nil, err
	}
	upload.Files, upload.Preview = files, preview
	s.uploads.put(&upload)
	return &upload, nil
}

// Upload returns one of the actor's waiting uploads.
func (s *Sources) Upload(ctx context.Context, id string) (*Upload, error) {
	s.uploads.mutex.Lock()
	defer s.uploads.mutex.Unlock()
	for _, upload := range s.uploads.waiting {
		if upload.ID == id && upload.owner == auth.ActorFrom(ctx).ID {
			return upload, nil
		}
	}
	return nil, fault.New(fault.NotFound,
		"These files are no longer waiting: they were imported or discarded, or two hours have passed. Upload them again if you need to.")
}

// LeaveOut reads an upload again without one of its files.
func (s *Sources) LeaveOut(ctx context.Context, upload *Upload, file int) (*Upload, error) {
	if file < 0 || file >= len(upload.Files) {
		return nil, fault.New(fault.NotFound, "That file is not part of the upload.")
	}
	rest := *upload
	rest.apart = nil
	for _, place := range upload.apart {
		if place.File > file {
			rest.apart = append(rest.apart, Place{place.File - 1, place.Sheet})
		} else if place.File < file {
			rest.apart = append(rest.apart, place)
		}
	}
	return s.previewUpload(ctx, rest, slices.Delete(slices.Clone(upload.Files), file, file+1), nil)
}

// EveryFile stands for all files of an upload.
const EveryFile = -1

// Answer sets one of a file's answers, and works the preview out again. With no option, it forgets the file's answers.
func (s *Sources) Answer(ctx context.Context, upload *Upload, file int, option, value string) (*Upload, error) {
	answered := *upload
	answered.Files = slices.Clone(upload.Files)
	read := upload.Preview.readFiles
	read.Readings, read.files = slices.Clone(read.Readings), slices.Clone(read.files)
	for i := range answered.Files {
		options := answered.Files[i].Options
		if i == file || file == EveryFile {
			if option == "" {
				options.Answers = importer.Answers{}
			} else if err := options.Set(option, value); err != nil {
				return nil, err
			}
		}
		answered.Files[i].Options.Answers, read.files[i].Options.Answers = options.Answers, options.Answers
		read.Readings[i] = new(*read.Readings[i])
		read.Readings[i].Batch.Answers = options.Answers
	}
	preview, err := s.queue.take(ctx, upload.Files, func() (*ImportResult, error) {
		read, err := read.withRows(ctx, nil)
		if err != nil {
			return nil, err
		}
		return s.previewReadings(ctx, read)
	})
	if err != nil {
		return nil, err
	}
	answered.Preview = preview
	s.uploads.put(&answered)
	return &answered, nil
}

// Confirm imports an upload as its preview showed it, and perhaps saves the mappings that its user made.
func (s *Sources) Confirm(
	ctx context.Context, upload *Upload, finish []string, remember bool, progress func(done, total int),
) (*ImportResult, error) {
	result, err := s.queue.take(ctx, upload.Files, func() (*ImportResult, error) {
		read, err := upload.Preview.withRows(ctx, progress)
		if err != nil {
			return nil, err
		}
		return s.storeReadings(ctx, read, finish, progress)
	})
	if err != nil {
		return nil, err
	}
	s.Discard(upload)
	for _, sheet := range upload.sheets() {
		if remember && !slices.Contains(upload.apart, sheet.Place) { // an exception is no rule for its header
			if err := s.saveMapping(context.WithoutCancel(ctx), sheet.Reading, sheet.Sheet); err != nil {
				return nil, err
			}
		}
	}
	return result, nil
}

// Discard forgets an upload.
func (s *Sources) Discard(upload *Upload) { s.uploads.drop(upload.ID) }
