package app

import (
	"context"
	"slices"
	"strings"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sample"
)

const demoSeed = 1

// demoOffers are the states of the offers that the demo starts with.
var demoOffers = []offer.Status{offer.Won, offer.Sent, offer.Draft}

// seedDemo invents the agency, unless the demo has had a history before.
func (c *core) seedDemo(ctx context.Context) error {
	if version, err := c.store.HistoryVersion(ctx); err != nil || version > 0 {
		return err
	}
	ctx = auth.WithActor(ctx, demoGuest)
	projects := sample.Generate(sample.DemoProjects+len(demoOffers), demoSeed, c.today())
	// The newest projects of some size become the offers, so they stay out of the history.
	var offered []history.Project
	for i := len(projects) - 1; len(offered) < len(demoOffers); i-- {
		if len(projects[i].Jobs) >= 7 {
			offered = append(offered, projects[i])
			projects = slices.Delete(projects, i, i+1)
		}
	}
	if err := c.seedLeads(ctx, projects); err != nil {
		return err
	}
	if err := c.app.Imports.Seed(ctx, "The invented agency", projects); err != nil {
		return err
	}
	for i, status := range demoOffers {
		if err := c.seedOffer(ctx, offered[i], status); err != nil {
			return err
		}
	}
	return nil
}

func (c *core) seedLeads(ctx context.Context, projects []history.Project) error {
	seen := map[string]bool{}
	for _, project := range projects {
		if seen[project.Lead] {
			continue
		}
		seen[project.Lead] = true
		email := strings.ReplaceAll(history.Fold(project.Lead), " ", ".") + "@agency.example"
		_, err := c.app.Accounts.add(ctx, auth.Person{Actor: auth.Actor{Name: project.Lead, Role: auth.Lead}, Email: email, Active: true})
		if err != nil && fault.KindOf(err) != fault.Conflict { // a start that was cut short has added some
			return err
		}
	}
	return nil
}

func (c *core) seedOffer(ctx context.Context, project history.Project, status offer.Status) error {
	o := &offer.Offer{Title: project.Title, Customer: project.Customer, Contact: project.Contact, Lead: demoGuest.Name, Attributes: project.Attributes}
	for i, job := range project.Jobs {
		// The draft lacks a job, as a hurried one would.
		if job.Estimated.Positive() && (status != offer.Draft || i != len(project.Jobs)/2) {
			o.Add(offer.Job{Title: job.Title, Type: job.Type, Own: job.Estimated})
		}
	}
	if err := c.app.Offers.Create(ctx, o, "Created the offer"); err != nil || status == offer.Draft {
		return err
	}
	if _, err := c.app.Offers.AcceptAll(ctx, o.ID); err != nil {
		return err
	}
	if err := c.app.Sales.Send(ctx, o.ID, ""); err != nil || status == offer.Sent {
		return err
	}
	return c.app.Sales.Win(ctx, o.ID, nil)
}
