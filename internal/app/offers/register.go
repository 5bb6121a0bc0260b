package offers

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/search"
)

// Register is the summaries of all offers and templates at one moment. It is shared, and must not be changed.
type Register struct {
	// SentSerial rises with every change to an offer that was ever sent, and not with the typing in other drafts.
	SentSerial int64
	serial     int64
	entries    []entry // the last changed first
}

type entry struct {
	*offer.Summary
	text string // folded, to search in
}

// Register returns the offers as they are now. It reads only those that were saved since the last call.
func (s *Offers) Register(ctx context.Context) (*Register, error) {
	s.registering.Lock()
	defer s.registering.Unlock()
	saved, err := s.store.OffersSavedSince(ctx, s.register.serial)
	if err == nil && len(saved) > 0 {
		s.register = s.register.with(saved)
	}
	return s.register, err
}

// with returns a register in which some summaries take the place of the older ones of their offers.
func (r *Register) with(saved []offer.Summary) *Register {
	next := &Register{SentSerial: r.SentSerial, serial: r.serial, entries: make([]entry, 0, len(saved)+len(r.entries))}
	replaced := make(map[offer.ID]bool, len(saved))
	for _, o := range saved {
		replaced[o.ID], next.serial = true, max(next.serial, o.Serial)
		if o.Amount.Valid {
			next.SentSerial = max(next.SentSerial, o.Serial)
		}
		text := search.Spelled(history.Fold(o.Title + " " + o.Customer + " " + o.Lead + " " + o.Reference))
		next.entries = append(next.entries, entry{&o, text})
	}
	for _, old := range r.entries {
		if !replaced[old.ID] {
			next.entries = append(next.entries, old)
		}
	}
	slices.SortStableFunc(next.entries, func(a, b entry) int { // quick on a list that is nearly in order
		return cmp.Or(b.Changed.Compare(a.Changed), cmp.Compare(b.ID, a.ID))
	})
	return next
}

// Live lists the offers and templates that are not deleted, the last changed first.
func (r *Register) Live() []*offer.Summary {
	live, _ := r.Find("")
	return live
}

// Find lists those whose title, customer, lead or number has every word sought, the last changed first.
func (r *Register) Find(sought string) (live, deleted []*offer.Summary) {
	words := strings.Fields(history.Fold(sought))
	live = make([]*offer.Summary, 0, len(r.entries))
	for _, e := range r.entries {
		switch {
		case slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(e.text, word) }):
		case e.Deleted:
			deleted = append(deleted, e.Summary)
		default:
			live = append(live, e.Summary)
		}
	}
	return live, deleted
}
