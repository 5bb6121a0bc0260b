// Package demo fills an empty data folder with an invented agency.
package demo

import (
	"context"
	"slices"
	"strings"

	"precedent/internal/app/accounts"
	"precedent/internal/app/offers"
	"precedent/internal/app/sales"
	"precedent/internal/app/sources"
	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sample"
	"precedent/internal/service"
	"precedent/internal/store"
)

// Agency is the areas that the invented agency is entered through.
type Agency struct {
	Store    *store.Store
	Accounts *accounts.Accounts
	Sources  *sources.Sources
	Offers   *offers.Offers
	Sales    *sales.Sales
}

const randomSeed = 1

// offerStates are the states of the offers that the demo starts with.
var offerStates = []offer.Status{offer.Won, offer.Sent, offer.Draft}

// Seed invents the agency, unless the demo has had a history before.
func (a Agency) Seed(ctx context.Context, today history.Date) error {
	if version, err := a.Store.HistoryVersion(ctx); err != nil || version > 0 {
		return err
	}
	ctx = auth.WithActor(ctx, accounts.DemoGuest)
	projects := sample.Generate(sample.DemoProjects+len(offerStates), randomSeed, today)
	// The newest projects of some size become the offers, so they stay out of the history.
	var offered []history.Project
	for i := len(projects) - 1; len(offered) < len(offerStates); i-- {
		jobs := projects[i].Jobs
		if len(jobs) >= 7 && (offerStates[len(offered)] != offer.Draft || slices.ContainsFunc(jobs, counted)) {
			offered = append(offered, projects[i])
			projects = slices.Delete(projects, i, i+1)
		}
	}
	if err := a.seedLeads(ctx, projects); err != nil {
		return err
	}
	if err := a.Sources.Seed(ctx, "The invented agency", projects); err != nil {
		return err
	}
	for i, status := range offerStates {
		if err := a.seedOffer(ctx, offered[i], status); err != nil {
			return err
		}
	}
	return nil
}

// counted reports whether a job's title states a quantity.
func counted(job history.Job) bool { return service.ReadQuantity(job.Title).Known() }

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

func (a Agency) seedOffer(ctx context.Context, project history.Project, status offer.Status) error {
	o := &offer.Offer{Title: project.Title, Customer: project.Customer, Contact: project.Contact,
		Lead: accounts.DemoGuest.Name, Attributes: project.Attributes}
	for i, job := range project.Jobs {
		quantity, title := service.SplitQuantity(job.Title)
		switch {
		case quantity.Known(): // without own hours, its proposal follows the quantity
			o.Add(offer.Job{Title: title, Type: job.Type, Quantity: quantity})
		case status == offer.Draft && i == len(project.Jobs)-1: // the draft lacks a job, as a hurried one would
		case job.Estimated.Positive():
			o.Add(offer.Job{Title: title, Type: job.Type, Own: job.Estimated})
		}
	}
	if err := a.Offers.Create(ctx, o, "Created the offer"); err != nil {
		return err
	}
	if status == offer.Draft {
		return a.acceptCounted(ctx, o)
	}
	if _, err := a.Offers.AcceptAll(ctx, o.ID, ""); err != nil {
		return err
	}
	if err := a.Sales.Send(ctx, o.ID, ""); err != nil || status == offer.Sent {
		return err
	}
	return a.Sales.Win(ctx, o.ID, "", sales.Order{})
}

// acceptCounted plans the jobs that have a quantity at their proposals, so that the draft has a price.
func (a Agency) acceptCounted(ctx context.Context, o *offer.Offer) error {
	for _, job := range o.Jobs {
		if !job.Quantity.Known() {
			continue
		}
		if _, err := a.Offers.Decide(ctx, o.ID, job.ID, offer.Accepted, "", ""); err != nil {
			return err
		}
	}
	return nil
}
