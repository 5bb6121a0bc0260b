package offer

import (
	"time"

	"github.com/shopspring/decimal"

	"precedent/internal/history"
)

// Summary is what a list shows of an offer.
type Summary struct {
	ID       ID
	Serial   int64 // of its last save, among those of all offers
	Status   Status
	Deleted  bool
	Title    string
	Customer string
	Lead     string
	Jobs     int
	Hours    float64 // planned, without the reserve
	Changed  time.Time
	Amends   ID // the offer that it is an addendum to, or 0

	// Amount is the net price of the revision that was won, with the ordered options, or else of the last one.
	// It is not valid if none was sent.
	Amount     decimal.NullDecimal
	Currency   string
	Exchange   decimal.Decimal // what a unit of it is in the firm's currency; 0 unless that has changed since
	Reference  string          // of that revision, like the next two
	Sent       time.Time       // zero if there is none
	ValidUntil history.Date
	Decided    time.Time // when it was won or lost; zero if it is neither

	Reason  LossReason
	Project history.ProjectID // that a won offer is linked to, or that a closed one is in the history
}

// ExpiringDays is how near the end of its validity an offer counts as expiring.
const ExpiringDays = 7

// Expired reports whether the offer is sent, unanswered and past its validity.
func (s *Summary) Expired(today history.Date) bool { return s.Status == Sent && s.ValidUntil < today }

// Expiring reports whether the offer can still be accepted, but for no more than ExpiringDays.
func (s *Summary) Expiring(today history.Date) bool {
	return s.Status == Sent && today <= s.ValidUntil && s.ValidUntil <= today+ExpiringDays
}
