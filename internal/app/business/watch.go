package business

import (
	"context"
	"fmt"
	"time"

	"precedent/internal/history"
)

// Watch prepares the overviews on each new day, after a change of rates and whenever the estimates have followed the
// history, so that the next visitor does not wait for that. A failure is left to the page that meets it.
func (s *Business) Watch(ctx context.Context) {
	const pause = 2 * time.Second
	prepared := ""
	for {
		if state, err := s.state(ctx); err == nil && state != prepared {
			prepared = state
			_ = s.Prepare(ctx)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (s *Business) state(ctx context.Context) (string, error) {
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return "", err
	}
	rates, err := s.sales.Rates(ctx)
	return fmt.Sprintln(learned.Version, rates.Version, history.DateOf(s.now())), err
}

// Prepare works out the overview of each period, the usual one first.
func (s *Business) Prepare(ctx context.Context) error {
	if _, err := s.Overview(ctx, TwelveMonths); err != nil {
		return err
	}
	if err := s.readClosedOffers(ctx); err != nil {
		return err
	}
	for _, period := range Periods {
		if _, err := s.Overview(ctx, period); err != nil {
			return err
		}
	}
	return nil
}

// readClosedOffers fills their cache one by one. An overview would take every core, and nobody is waiting yet.
func (s *Business) readClosedOffers(ctx context.Context) error {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return err
	}
	rates, err := s.sales.Rates(ctx)
	if err != nil {
		return err
	}
	register, err := s.offers.Register(ctx)
	if err != nil {
		return err
	}
	for _, o := range register.Live() {
		if hasOutcome(o) {
			if _, err := s.closedOffer(ctx, o, &rates, records); err != nil {
				return err
			}
		}
	}
	return nil
}
