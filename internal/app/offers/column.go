package offers

import (
	"context"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// Cell is what was pasted into one job's field.
type Cell struct {
	Job offer.JobID
	Typed
}

// SetColumn changes one field of several jobs as one change, or else none of them.
func (s *Offers) SetColumn(ctx context.Context, id offer.ID, name offer.FieldName, cells []Cell) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		var changes []offer.Change
		emptied := 0
		for _, cell := range cells {
			field, err := s.jobField(ctx, o, cell.Job, name)
			if err != nil {
				return offer.Change{}, err
			}
			change, err := field.Apply(cell.Job, name, cell.Typed)
			if kind := fault.KindOf(err); kind == fault.Invalid || kind == fault.Conflict {
				return change, fault.New(kind, "Nothing was pasted, because of %s for %s. %s",
					words.Quoted(cell.Value), field.Label, fault.Message(err))
			} else if err != nil {
				return change, err
			}
			if change.Summary != "" {
				changes = append(changes, change)
				if strings.TrimSpace(cell.Value) == "" {
					emptied++
				}
			}
		}
		switch len(changes) {
		case 0:
			return offer.Change{}, nil
		case 1:
			return changes[0], nil
		}
		summary := "Pasted " + words.Count(len(changes)-emptied, "value")
		if emptied > 0 {
			summary += ", and emptied " + words.Count(emptied, "field")
		}
		return offer.Change{Action: offer.ActionSet, Summary: summary}, nil
	})
}
