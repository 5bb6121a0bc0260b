package accounts

import (
	"context"
	"slices"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
)

// maxLeads bounds the names of the history's leads that a page offers.
const maxLeads = 500

// People lists everyone, the active first.
func (a *Accounts) People(ctx context.Context) ([]auth.Person, error) { return a.store.People(ctx) }

// Person returns one person.
func (a *Accounts) Person(ctx context.Context, id int64) (auth.Person, error) {
	return a.store.Person(ctx, id)
}

// Find returns the person with an email address or a name.
func (a *Accounts) Find(ctx context.Context, emailOrName string) (auth.Person, error) {
	people, err := a.People(ctx)
	if err != nil {
		return auth.Person{}, err
	}
	wanted := history.Fold(emailOrName)
	i := slices.IndexFunc(people, func(p auth.Person) bool { return p.Email == wanted && wanted != "" })
	if i < 0 {
		i = indexByName(people, wanted)
	}
	if i < 0 {
		return auth.Person{}, fault.New(fault.NotFound, "No one has the email address or name %q.", emailOrName)
	}
	return people[i], nil
}

func indexByName(people []auth.Person, name string) int {
	name = history.Fold(name)
	return slices.IndexFunc(people, func(p auth.Person) bool { return history.Fold(p.Name) == name })
}

// Colleagues returns the active people who can be asked for a review.
func (a *Accounts) Colleagues(ctx context.Context) ([]auth.Actor, error) {
	people, err := a.People(ctx)
	var colleagues []auth.Actor
	if a.demo {
		colleagues = append(colleagues, DemoGuest)
	}
	for _, person := range people {
		if person.Active && person.Role >= auth.Lead {
			colleagues = append(colleagues, person.Actor)
		}
	}
	return colleagues, err
}

// Deactivated returns the names of people who have left. It is called for every recommendation.
func (a *Accounts) Deactivated(ctx context.Context) ([]string, error) {
	return a.store.DeactivatedNames(ctx)
}

// UnknownLeads returns the history's leads who are not among the people, those with most projects first.
func (a *Accounts) UnknownLeads(ctx context.Context) ([]string, error) {
	people, err := a.People(ctx)
	if err != nil {
		return nil, err
	}
	records, err := a.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	known := map[string]bool{}
	for _, person := range people {
		known[history.Fold(person.Name)] = true
	}
	leads := slices.Clone(records.Names.Leads("", maxLeads))
	return slices.DeleteFunc(leads, func(lead string) bool { return known[history.Fold(lead)] }), nil
}

// Invite adds a person, and returns the secret of the link with which they choose a password.
func (a *Accounts) Invite(ctx context.Context, name, email string, role auth.Role) (string, error) {
	id, err := a.Add(ctx, auth.Person{Actor: auth.Actor{Name: name, Role: role}, Email: email, Active: true})
	if err != nil {
		return "", err
	}
	return a.Reset(ctx, id)
}

// MarkAsLeft stops a lead of the history who has no account from being proposed as a reviewer.
func (a *Accounts) MarkAsLeft(ctx context.Context, name string) error {
	_, err := a.Add(ctx, auth.Person{Actor: auth.Actor{Name: name, Role: auth.Lead}})
	return err
}

// Add adds a person, as yet without a way to sign in, and returns their ID.
func (a *Accounts) Add(ctx context.Context, person auth.Person) (int64, error) {
	person, err := person.Tidied()
	if err == nil {
		err = a.store.AddPerson(ctx, &person)
	}
	return person.ID, a.logged(ctx, "person added", person.ID, err)
}

// Change sets a person's name, email address and role.
func (a *Accounts) Change(ctx context.Context, id int64, name, email string, role auth.Role) error {
	return a.logged(ctx, "person changed", id, a.store.ChangePerson(ctx, id, func(p auth.Person) (auth.Person, error) {
		if p.Email != "" && history.Tidy(email) == "" {
			return p, fault.New(fault.Invalid, "Enter an email address.")
		}
		p.Name, p.Email, p.Role = name, email, role
		return p.Tidied()
	}))
}

// Deactivate ends a person's password, sign-ins and tokens. Their offers and their name in the history stay.
func (a *Accounts) Deactivate(ctx context.Context, id int64) error {
	return a.logged(ctx, "person deactivated", id, a.setActive(ctx, id, false))
}

// Activate takes a person back, and returns the secret of a link with which they choose a new
// password. For someone who never had an account there is none: they just no longer count as having left.
func (a *Accounts) Activate(ctx context.Context, id int64) (string, error) {
	person, err := a.Person(ctx, id)
	switch {
	case err != nil:
		return "", err
	case person.Active:
		return "", fault.New(fault.Conflict, "%s is active already.", person.Name)
	case person.Email == "":
		return "", a.store.ForgetLeaver(ctx, id)
	}
	if err := a.setActive(ctx, id, true); err != nil {
		return "", err
	}
	return a.Reset(ctx, id)
}

func (a *Accounts) setActive(ctx context.Context, id int64, active bool) error {
	return a.store.ChangePerson(ctx, id, func(p auth.Person) (auth.Person, error) {
		p.Active = active
		return p, nil
	})
}

// logged notes who did something to a person's account, unless it failed.
func (a *Accounts) logged(ctx context.Context, event string, person int64, err error) error {
	if err == nil {
		a.log.Info(event, "person", person, "by", auth.ActorFrom(ctx).ID)
	}
	return err
}
