package offers

import (
	"context"
	"strings"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
)

// fillFromCatalogue gives a job the quantity that its title states, and what it lacks of its service's type and unit.
func (s *Offers) fillFromCatalogue(ctx context.Context, job *offer.Job) error {
	learned, err := s.snapshots.Current(ctx)
	if err != nil || job.Kind == offer.Section {
		return err
	}
	if stated := service.ReadQuantity(job.Title); stated.Known() {
		job.Quantity = stated
	} else if !job.Quantity.Known() {
		job.Quantity.Unit = s.snapshots.Naming(learned).UnitOf(job.Title)
	}
	return s.fillType(ctx, job)
}

// quantityField edits a count with its unit. A title that states the quantity follows, so that the two never disagree.
func quantityField(label string, job *offer.Job, language string) Field {
	return Field{
		Label: label,
		Get:   func() string { return service.WriteQuantity(job.Quantity, "en") },
		Set: func(typed string) (err error) {
			quantity := history.Quantity{Unit: job.Quantity.Unit}
			if strings.TrimSpace(typed) != "" {
				if quantity, err = service.ParseQuantity(typed, job.Quantity.Unit); err != nil {
					return err
				}
			}
			if job.Quantity = quantity; service.ReadQuantity(job.Title).Known() {
				job.Title = service.WithQuantity(job.Title, quantity, language)
			}
			return nil
		},
	}
}
