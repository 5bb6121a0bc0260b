package sales

import (
	"context"
	"encoding/json"

	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/internal/store"
)

// saveSent stores an offer together with its new revision.
func (s *Sales) saveSent(
	ctx context.Context, o *offer.Offer, change offer.Change, revision *document.Revision, files document.Files,
	covering []mail.Mail,
) error {
	text, err := json.Marshal(revision)
	if err != nil {
		return err
	}
	sent := store.Revision{Number: revision.Revision, Document: text, PDF: files.PDF, XLSX: files.XLSX, Covering: covering}
	to := history.Customer{Name: revision.Customer, Address: revision.Address, Language: string(revision.Language)}
	return s.store.SendOffer(ctx, o, change, sent, to)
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

// standingRevision returns the revision that the customer answered, or else the newest, or store.ErrNoRevision.
func (s *Sales) standingRevision(ctx context.Context, o *offer.Offer) (*document.Revision, error) {
	text, err := s.store.StandingRevision(ctx, o)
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
