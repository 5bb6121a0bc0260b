package tables

import (
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/table"
)

// Key returns what a row is left out by. The history's rows move as it grows, so they go by their projects.
func (o *OpenTable) Key(row table.Row) int64 {
	if project, ok := o.Project(row); ok {
		return int64(project)
	}
	return int64(row.ID)
}

// Respellings returns the words that are read as others.
func (o *OpenTable) Respellings() []table.Respelling { return o.corrections.Respellings }

// LeaveOut takes the rows of these keys out of every estimate, comparison and plan. The file or history stays as it is.
func (s *Tables) LeaveOut(ctx context.Context, id string, keys []int64) error {
	return s.amend(ctx, id, func(open *OpenTable, c *table.Corrections) error {
		if open.Problem != nil {
			return fault.ErrStale
		}
		known := map[int64]bool{}
		for _, row := range slices.Concat(open.Table.Rows, open.LeftOut) {
			known[open.Key(row)] = true
		}
		if len(keys) == 0 || slices.ContainsFunc(keys, func(key int64) bool { return !known[key] }) {
			return fault.New(fault.Conflict, "That project is no longer in the table.")
		}
		c.LeftOut = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.LeftOut, keys))))
		return nil
	})
}

// CountAgain takes LeaveOut back.
func (s *Tables) CountAgain(ctx context.Context, id string, keys []int64) error {
	keys = slices.Sorted(slices.Values(keys))
	return s.amend(ctx, id, func(_ *OpenTable, c *table.Corrections) error {
		c.LeftOut = slices.DeleteFunc(slices.Clone(c.LeftOut), func(key int64) bool {
			_, found := slices.BinarySearch(keys, key)
			return found
		})
		return nil
	})
}

// Respell reads one level of a column as another.
func (s *Tables) Respell(ctx context.Context, id string, r table.Respelling) error {
	return s.amend(ctx, id, func(open *OpenTable, c *table.Corrections) error {
		if slices.Contains(c.Respellings, r) {
			return nil
		}
		if open.Problem != nil || open.Table.Index(r.Column) < 0 {
			return fault.ErrStale
		}
		levels := open.Table.Columns[open.Table.Index(r.Column)].Levels
		if r.From == r.To || !slices.Contains(levels, r.From) || !slices.Contains(levels, r.To) {
			return fault.ErrStale
		}
		c.Respellings = append(slices.Clip(c.Respellings), r)
		return nil
	})
}

// KeepApart takes Respell back.
func (s *Tables) KeepApart(ctx context.Context, id string, r table.Respelling) error {
	return s.amend(ctx, id, func(_ *OpenTable, c *table.Corrections) error {
		c.Respellings = slices.DeleteFunc(slices.Clone(c.Respellings), func(other table.Respelling) bool { return other == r })
		return nil
	})
}

// TreatStraysAsMissing lets the cells that cannot be read count as not known.
func (s *Tables) TreatStraysAsMissing(ctx context.Context, id string) error {
	return s.amend(ctx, id, func(_ *OpenTable, c *table.Corrections) error {
		c.StraysMissing = true
		return nil
	})
}

// amend changes one thing in a table's corrections. It needs no version, since it overwrites nothing else.
func (s *Tables) amend(ctx context.Context, id string, change func(*OpenTable, *table.Corrections) error) error {
	s.correcting.Lock()
	defer s.correcting.Unlock()
	open, err := s.Inspect(ctx, id)
	if err != nil {
		return err
	}
	corrections := open.corrections
	if err := change(open, &corrections); err != nil {
		return err
	}
	return s.saveCorrections(ctx, id, corrections)
}
