package source

import (
	"github.com/RoaringBitmap/roaring/v2/roaring64"
)

// RowSet is a set of rows. Overlapping exports hold long runs of the same rows, which a Roaring bitmap
// stores in a few bytes. The zero RowSet is empty.
type RowSet struct{ bits roaring64.Bitmap }

// Add puts a row into the set.
func (s *RowSet) Add(id RowID) { s.bits.Add(uint64(id)) }

// Has reports whether a row is in the set.
func (s *RowSet) Has(id RowID) bool { return s.bits.Contains(uint64(id)) }

// AddAll puts another set's rows into the set.
func (s *RowSet) AddAll(other *RowSet) { s.bits.Or(&other.bits) }

// RemoveAll takes another set's rows out of the set.
func (s *RowSet) RemoveAll(other *RowSet) { s.bits.AndNot(&other.bits) }

// IDs lists the rows in ascending order.
func (s *RowSet) IDs() []RowID {
	ids := make([]RowID, 0, s.bits.GetCardinality())
	for rows := s.bits.Iterator(); rows.HasNext(); {
		ids = append(ids, RowID(rows.Next()))
	}
	return ids
}

// MarshalBinary writes the set in Roaring's portable format.
func (s *RowSet) MarshalBinary() ([]byte, error) {
	s.bits.RunOptimize()
	return s.bits.MarshalBinary()
}

// UnmarshalBinary reads what MarshalBinary writes.
func (s *RowSet) UnmarshalBinary(content []byte) error { return s.bits.UnmarshalBinary(content) }
