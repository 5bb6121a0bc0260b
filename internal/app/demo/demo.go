// Package demo fills an empty data folder with an invented agency.
package demo

import (
	"context"
	"slices"
	"strings"
	"time"

	"precedent/internal/app/accounts"
	"precedent/internal/app/offers"
	"precedent/internal/app/sales"
	"precedent/internal/app/snapshot"
	"precedent/internal/app/sources"
	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/sample"
	"precedent/internal/store"
)

// Agency is the areas that the invented agency is entered through.
type Agency struct {
	Store     *store.Store
	Snapshots *snapshot.Snapshots
	Accounts  *accounts.Accounts
	Sources   *sources.Sources
	// Selling returns areas that go by another clock, so that offers can be written in the past.
	Selling func(now func() time.Time) (*offers.Offers, *sales.Sales)
}

const randomSeed = 1

// Seed invents the agency, unless the demo has had a history before.
func (a Agency) Seed(ctx context.Context, now time.Time) error {
	if version, err := a.Store.HistoryVersion(ctx); err != nil || version > 0 {
		return err
	}
	ctx = auth.WithActor(ctx, accounts.DemoGuest)
	today := history.DateOf(now)
	all := sample.Generate(sample.DemoProjects+len(stories), randomSeed, today)
	if err := a.seedLeads(ctx, all); err != nil {
		return err
	}
	plots, projects := cast(all, today)
	for _, p := range plots {
		if p.tracked() {
			projects = append(projects, p.inTracker(today))
		}
	}
	if err := a.Sources.Seed(ctx, "The invented agency", projects); err != nil {
		return err
	}
	return a.seedOffers(ctx, plots, now)
}

func (a Agency) seedLeads(ctx context.Context, projects []history.Project) error {
	seen := map[string]bool{}
	for _, project := range projects {
		if seen[project.Lead] {
			continue
		}
		seen[project.Lead] = true
		email := strings.ReplaceAll(history.Fold(project.Lead), " ", ".") + "@agency.example"
		lead := auth.Actor{Name: project.Lead, Role: auth.Lead}
		_, err := a.Accounts.Add(ctx, auth.Person{Actor: lead, Email: email, Active: true})
		if err != nil && fault.KindOf(err) != fault.Conflict { // a start that was cut short has added some
			return err
		}
	}
	return nil
}

func (a Agency) seedOffers(ctx context.Context, plots []plot, now time.Time) error {
	leads, err := a.Accounts.Colleagues(ctx)
	if err != nil {
		return err
	}
	tellings := make([]*telling, len(plots))
	for i, p := range plots {
		t := &telling{plot: p, lead: accounts.DemoGuest, now: now.AddDate(0, 0, -p.age)}
		if !p.guests {
			t.lead = leads[slices.IndexFunc(leads, func(lead auth.Actor) bool { return lead.Name == p.project.Lead })]
		}
		t.offers, t.sales = a.Selling(func() time.Time { return t.now })
		if err := t.begin(ctx); err != nil {
			return err
		}
		tellings[i] = t
	}
	records, err := a.Snapshots.FreshRecords(ctx)
	if err != nil {
		return err
	}
	ids := map[string]history.ProjectID{}
	for i := range records.Projects {
		ids[records.Projects[i].Key] = records.Projects[i].ID
	}
	// Each of these steps waits until the estimates have learned from it. Taken together, they share that wait.
	return parallel.EachOn(ctx, len(tellings), len(tellings), func(ctx context.Context, i int) error {
		return tellings[i].end(ctx, ids)
	})
}
