// Package offers drafts offers, has them reviewed, and follows them until they are history.
package offers

import (
	"context"
	"errors"
	"sync"
	"time"

	"precedent/internal/app/accounts"
	"precedent/internal/app/advice"
	"precedent/internal/app/ledger"
	"precedent/internal/app/snapshot"
	"precedent/internal/app/sources"
	"precedent/internal/auth"
	"precedent/internal/cache"
	"precedent/internal/consolidate"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/store"
)

// Offers drafts offers, and follows them until they are history.
type Offers struct {
	store     *store.Store
	ledger    *ledger.Ledger
	snapshots *snapshot.Snapshots
	adviser   *advice.Adviser
	accounts  *accounts.Accounts // for reviewers
	sources   *sources.Sources   // for the length of a working day
	now       func() time.Time
	demo      bool
	details   *cache.Cache[map[history.JobID]consolidate.Detail]

	registering sync.Mutex
	register    *Register
}

// cachedDetails is for how many running projects the time entries are kept.
const cachedDetails = 16

// New returns the offers in a database. In the demo, anyone may give any review.
func New(
	db *store.Store, snapshots *snapshot.Snapshots, adviser *advice.Adviser,
	people *accounts.Accounts, imports *sources.Sources, now func() time.Time, demo bool,
) *Offers {
	return &Offers{
		store: db, ledger: ledger.New(db, now), snapshots: snapshots, adviser: adviser,
		accounts: people, sources: imports, now: now, demo: demo,
		details:  cache.New[map[history.JobID]consolidate.Detail](cachedDetails),
		register: &Register{serial: -1},
	}
}

func (s *Offers) today() history.Date { return history.DateOf(s.now()) }

// Mutation changes an offer and says what it did, for the log. An empty summary means that nothing
// changed. It may run more than once, when someone else saves the offer at the same moment.
type Mutation func(*offer.Offer) (offer.Change, error)

// SaveFunc stores an offer, and whatever must be in the same transaction.
type SaveFunc func(context.Context, *offer.Offer, offer.Change) error

// Get returns one offer. A won one has the jobs of its addenda, and the hours that its tracker has now.
func (s *Offers) Get(ctx context.Context, id offer.ID) (*offer.Offer, error) {
	o, err := s.store.Offer(ctx, id)
	if err != nil {
		return nil, err
	}
	return o, s.track(ctx, o)
}

// All returns every offer that is neither deleted nor a template.
func (s *Offers) All(ctx context.Context) ([]*offer.Offer, error) { return s.store.Offers(ctx) }

// Edit changes what a draft offers. The change can be undone, and voids approvals.
func (s *Offers) Edit(ctx context.Context, id offer.ID, mutate Mutation) (*offer.Offer, error) {
	return s.edit(ctx, id, mutate, s.store.SaveOffer)
}

func (s *Offers) edit(ctx context.Context, id offer.ID, mutate Mutation, save SaveFunc) (*offer.Offer, error) {
	return s.Update(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if err := o.CheckEditable(); err != nil {
			return offer.Change{}, err
		}
		learned, err := s.snapshots.Current(ctx)
		if err != nil {
			return offer.Change{}, err
		}
		before, err := s.figuresOf(ctx, learned, o)
		if err != nil {
			return offer.Change{}, err
		}
		size := o.Size
		change, err := mutate(o)
		if err != nil || change.Summary == "" {
			return change, err
		}
		if err := o.Check(); err != nil { // before any advice is worked out for it
			return change, err
		}
		o.Edition++
		change.Undoable = true
		if change.BearsOnJobs() && o.Size == size { // an undo may have brought the size back
			keepFactor(learned, o, before.Factor)
		}
		return change, s.follow(ctx, learned, o, change, before)
	}, save)
}

// Update reads, changes and saves an offer in any status. It holds no lock meanwhile, so that
// working out advice for one lead never stalls another's save; it starts again if it was overtaken.
func (s *Offers) Update(ctx context.Context, id offer.ID, mutate Mutation, save SaveFunc) (*offer.Offer, error) {
	const attempts = 20
	for range attempts {
		o, err := s.store.Offer(ctx, id)
		if err != nil {
			return nil, err
		}
		status, deleted := o.Status, o.Deleted
		change, err := mutate(o)
		if err != nil {
			return nil, err
		}
		if change.Summary == "" {
			return o, nil
		}
		if o.Status != status {
			change.Field, change.Before, change.After = offer.FieldStatus, string(status), string(o.Status)
		}
		if o.Status != status || o.Deleted != deleted {
			if err := s.checkAddenda(ctx, o, status); err != nil {
				return nil, err
			}
		}
		if err := o.Check(); err != nil {
			return nil, err
		}
		if err := save(ctx, o, s.signed(ctx, change)); !errors.Is(err, store.ErrStale) {
			return o, err
		}
	}
	return nil, store.ErrStale
}

func (s *Offers) signed(ctx context.Context, change offer.Change) offer.Change {
	change.Author, change.At = auth.ActorFrom(ctx).Name, s.now()
	return change
}

// Create stores a new offer, dated today, as a draft unless it is a template.
func (s *Offers) Create(ctx context.Context, o *offer.Offer, summary string) error {
	if o.Status != offer.Template {
		o.Status = offer.Draft
	}
	o.Date = s.today()
	if err := o.Check(); err != nil {
		return err
	}
	return s.store.CreateOffer(ctx, o, s.signed(ctx, offer.Change{Action: offer.ActionCreate, Summary: summary}))
}
