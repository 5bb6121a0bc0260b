package app

import (
	"context"
	"strings"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sample"
)

// demoGuest is who uses the demo, until they choose to look at it as one of the agency's leads.
var demoGuest = auth.Actor{ID: -1, Name: "Demo Guest", Role: auth.Admin}

// DemoActor returns the active person with that ID, or else the guest.
func (a *Accounts) DemoActor(ctx context.Context, id int64) (auth.Actor, error) {
	if id <= 0 {
		return demoGuest, nil
	}
	person, err := a.Person(ctx, id)
	if fault.KindOf(err) == fault.NotFound || err == nil && !person.Active {
		return demoGuest, nil
	}
	return person.Actor, err
}

// seedDemo invents the agency, unless the demo has had a history before. The projects
// come last and in one transaction, so a start that is cut short is completed by the next.
func (a *Accounts) seedDemo(ctx context.Context) error {
	if version, err := a.store.HistoryVersion(ctx); err != nil || version > 0 {
		return err
	}
	const seed = 1
	ctx = auth.WithActor(ctx, demoGuest)
	projects := sample.Generate(sample.DemoProjects, seed, a.today())
	seen := map[string]bool{}
	for _, project := range projects {
		if seen[project.Lead] {
			continue
		}
		seen[project.Lead] = true
		email := strings.ReplaceAll(history.Fold(project.Lead), " ", ".") + "@agency.example"
		_, err := a.add(ctx, auth.Person{Actor: auth.Actor{Name: project.Lead, Role: auth.Lead}, Email: email, Active: true})
		if err != nil && fault.KindOf(err) != fault.Conflict {
			return err
		}
	}
	return nil // SEED
}
