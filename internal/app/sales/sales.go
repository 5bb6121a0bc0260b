// Package sales prices offers, sends them, and records the customer's answer.
package sales

import (
	"sync"
	"time"

	"precedent/internal/app/offers"
	"precedent/internal/app/outbox"
	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/store"
)

// Sales prices offers and sends them.
type Sales struct {
	store  *store.Store
	offers *offers.Offers
	outbox *outbox.Outbox
	now    func() time.Time
	demo   bool

	savingSettings sync.Mutex
	throttle       auth.Throttle // of customers' links
}

// New returns the sales of the offers in a database. The demo starts with the invented agency's settings and rates.
func New(db *store.Store, drafts *offers.Offers, mails *outbox.Outbox, now func() time.Time, demo bool) *Sales {
	return &Sales{store: db, offers: drafts, outbox: mails, now: now, demo: demo}
}

func (s *Sales) today() history.Date { return history.DateOf(s.now()) }
