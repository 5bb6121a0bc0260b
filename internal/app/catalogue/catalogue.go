// Package catalogue shows and edits the firm's services. Import it as appcatalogue, beside the starter data.
package catalogue

import (
	"context"
	"maps"
	"time"

	"precedent/internal/app/ledger"
	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/reconcile"
	"precedent/internal/service"
	"precedent/internal/store"
)

// Catalogue shows and edits the firm's services. It stores only what the firm has changed.
type Catalogue struct {
	store     *store.Store
	ledger    *ledger.Ledger
	snapshots *snapshot.Snapshots
}

// New returns the catalogue in a database.
func New(db *store.Store, snapshots *snapshot.Snapshots, now func() time.Time) *Catalogue {
	return &Catalogue{store: db, ledger: ledger.New(db, now), snapshots: snapshots}
}

// services returns the catalogue with every change that is stored.
func (c *Catalogue) services(ctx context.Context) (*service.Catalogue, error) {
	records, err := c.snapshots.FreshRecords(ctx)
	if err != nil {
		return nil, err
	}
	return records.Catalogue(), nil
}

// Get returns one service.
func (c *Catalogue) Get(ctx context.Context, key curation.ServiceKey) (*service.Service, error) {
	services, err := c.services(ctx)
	if err != nil {
		return nil, err
	}
	if found := services.Get(key); found != nil {
		return found, nil
	}
	return nil, fault.New(fault.NotFound, "That service is no longer in the catalogue. It may have been merged.")
}

// find returns the service that a typed title means.
func (c *Catalogue) find(ctx context.Context, title string) (*service.Service, error) {
	title, err := curation.Wording(title)
	if err != nil {
		return nil, fault.New(fault.Invalid, "Name the other service, in at most %d characters.", curation.MaxText)
	}
	services, err := c.services(ctx)
	if err != nil {
		return nil, err
	}
	if found := services.Find(title); found != nil {
		return found, nil
	}
	return nil, fault.New(fault.Invalid, "The catalogue has no service “%s”.", title)
}

// change stores an edit that leaves the wordings alone.
func (c *Catalogue) change(ctx context.Context, event history.Event, edit func(*curation.Services) error) error {
	err := c.store.ChangeRules(ctx, c.ledger.Signed(ctx, event), func(rules *curation.Rules) error {
		return edit(&rules.Services)
	})
	if err != nil {
		return err
	}
	return c.snapshots.RefreshRecords(ctx)
}

// changeWordings stores an edit, and lets the history follow: the jobs of a project that the firm has put into one
// service are one job.
func (c *Catalogue) changeWordings(
	ctx context.Context, event history.Event, edit func(*curation.Services) error,
) error {
	var renamed []string
	editRules := func(rules *curation.Rules) error {
		before := maps.Clone(rules.Services)
		err := edit(&rules.Services)
		renamed = before.Renamed(rules.Services)
		return err
	}
	follow := c.ledger.Logged(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
		return reconcile.FollowJobs(ctx, stored, renamed)
	})
	if err := c.store.ChangeNames(ctx, editRules, follow); err != nil {
		return err
	}
	return c.snapshots.RefreshRecords(ctx)
}

// anchor stores a service's title as its first wording, by which the entry finds its jobs in any later history.
func anchor(edits *curation.Services, s *service.Service) {
	if len((*edits)[s.Key].Wordings) == 0 {
		edits.Entitle(s.Key, s.Title)
	}
}

// anchorFor is anchor for a service that takes in wordings of another, which may be nil. Past titles that only a starter
// entry holds together would part once they occur beside the other's jobs, so they are stored too.
func anchorFor(edits *curation.Services, into, from *service.Service) error {
	anchor(edits, into)
	if into.Starter == nil || from == nil || from.Key == into.Key || len(from.Projects) == 0 {
		return nil
	}
	return edits.Assign(into.Key, commonWordings(into)...)
}

// commonWordings returns a service's commonest titles in history. The rarer ones follow those that they read like.
func commonWordings(s *service.Service) (wordings []string) {
	const most = 20
	for _, alias := range s.Wordings[:min(len(s.Wordings), most)] {
		if alias.Jobs > 0 && !alias.Remarked() {
			wordings = append(wordings, alias.Text)
		}
	}
	return wordings
}
