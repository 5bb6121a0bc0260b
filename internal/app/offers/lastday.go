package offers

import (
	"cmp"
	"context"

	"precedent/internal/app/snapshot"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// lastDay returns the day on which a won offer ends unless the lead gives another: that of the last time entry on its
// jobs, where a tracked job without entries has the day on which it was done. Hours without a day may be today's.
func (s *Offers) lastDay(ctx context.Context, o *offer.Offer, records *snapshot.Records) (history.Date, error) {
	today, bookings := s.today(), o.Bookings()
	typed := offer.RoundHours(o.ActualTotal().Value - offer.BookedHours(bookings))
	if len(bookings) == 0 || typed > 0 {
		return today, nil
	}
	entries, err := s.store.LastEntries(ctx, records.Aliases.Members(records.Aliases.Project(o.Outcome.Link.Project)))
	booked := map[history.JobID]history.Date{}
	for _, entry := range entries {
		job := records.Aliases.Job(entry.Job)
		booked[job] = max(booked[job], entry.Day)
	}
	last := o.Date
	for _, booking := range bookings {
		last = max(last, cmp.Or(booked[records.Aliases.Job(booking.Tracked)], booking.Done, today))
	}
	return min(last, today), err
}
