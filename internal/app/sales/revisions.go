package sales

import (
	"context"
	"encoding/json"

	"precedent/internal/document"
	"precedent/internal/offer"
	"precedent/internal/store"
)

// saveSent stores an offer together with its new revision.
func (s *Sales) saveSent(
	ctx context.Context, o *offer.Offer, change offer.Change, revision *document.Revision, files document.Files,
) error {
	text, err := json.Marshal(revision)
	if err != nil {
		return err
	}
	return s.store.SendOffer(ctx, o, change, store.Revision{
		Number: revision.Revision, Customer: revision.Customer, Document: text, PDF: files.PDF, XLSX: files.XLSX,
	})
}

func readRevision(text json.RawMessage) (*document.Revision, error) {
	var revision document.Revision
	return &revision, json.Unmarshal(text, &revision)
}

// revisions returns an offer's revisions, newest first.
func (s *Sales) revisions(ctx context.Context, id offer.ID) ([]*document.Revision, error) {
	texts, err := s.store.Revisions(ctx, id)
	if err != nil {
		return nil, err
	}
	revisions := make([]*document.Revision, len(texts))
	for i, text := range texts {
		if revisions[i], err = readRevision(text); err != nil {
			return nil, err
		}
	}
	return revisions, nil
}

// lastRevision returns an offer's newest revision, or store.ErrNoRevision.
func (s *Sales) lastRevision(ctx context.Context, id offer.ID) (*document.Revision, error) {
	text, err := s.store.LastRevision(ctx, id)
	if err != nil {
		return nil, err
	}
	return readRevision(text)
}

// lastSentTo returns the newest revision of any offer to a customer, or store.ErrNoRevision.
func (s *Sales) lastSentTo(ctx context.Context, customer string) (*document.Revision, error) {
	text, err := s.store.LastSentTo(ctx, customer)
	if err != nil {
		return nil, err
	}
	return readRevision(text)
}

// RevisionFile returns a file exactly as it was sent.
func (s *Sales) RevisionFile(ctx context.Context, id offer.ID, number int, format document.Format) (Download, error) {
	stored, err := s.store.Revision(ctx, id, number)
	if err != nil {
		return Download{}, err
	}
	revision, err := readRevision(stored.Document)
	if err != nil {
		return Download{}, err
	}
	if format == document.PDF {
		return Download{revision.FileName(format), stored.PDF}, nil
	}
	return Download{revision.FileName(format), stored.XLSX}, nil
}
