package accounts

import (
	"context"

	"precedent/internal/auth"
	"precedent/internal/fault"
)

// DemoGuest is who uses the demo, until they choose to look at it as one of the agency's leads.
var DemoGuest = auth.Actor{ID: -1, Name: "Demo Guest", Role: auth.Admin}

// DemoActor returns the active person with that ID, or else the guest.
func (a *Accounts) DemoActor(ctx context.Context, id int64) (auth.Actor, error) {
	if id <= 0 {
		return DemoGuest, nil
	}
	person, err := a.Person(ctx, id)
	if fault.KindOf(err) == fault.NotFound || err == nil && !person.Active {
		return DemoGuest, nil
	}
	return person.Actor, err
}
