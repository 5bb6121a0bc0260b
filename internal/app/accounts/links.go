package accounts

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/store"
)

// addressSetting is where the server could last be reached, for links that are made on the command line.
var addressSetting = store.Setting[string]{Name: "server address"}

var errNoSetUp = fault.New(fault.NotFound,
	"This set-up link has expired or has been used. While there is no admin, "+
		"the server prints a new one each time it starts.")

// RememberAddress notes where the server can be reached.
func (a *Accounts) RememberAddress(ctx context.Context, address string) error {
	if known, err := addressSetting.Load(ctx, a.store); err != nil || known == address {
		return err
	}
	return addressSetting.Save(ctx, a.store, address)
}

// Address returns where the server could last be reached, or otherwise if it has never run.
func (a *Accounts) Address(ctx context.Context, otherwise string) (string, error) {
	address, err := addressSetting.Load(ctx, a.store)
	return cmp.Or(address, otherwise), err
}

// HasAdmin reports whether there is an active admin, even one who has yet to choose a password.
func (a *Accounts) HasAdmin(ctx context.Context) (bool, error) { return a.store.HasAdmin(ctx) }

// BeginSetUp returns the secret that lets its holder become the first admin, or "" if there is one.
func (a *Accounts) BeginSetUp(ctx context.Context) (string, error) {
	if has, err := a.HasAdmin(ctx); has || err != nil {
		return "", err
	}
	secret := rand.Text()
	a.setUp.Store(&auth.Credential{Digest: auth.Digest(secret), Expires: a.now().Add(auth.SetUpTime)})
	return secret, nil
}

// CheckSetUp says whether a secret from BeginSetUp still holds.
func (a *Accounts) CheckSetUp(ctx context.Context, secret string) error {
	link := a.setUp.Load()
	if link == nil || !a.now().Before(link.Expires) {
		return errNoSetUp
	}
	if subtle.ConstantTimeCompare(link.Digest, auth.Digest(secret)) != 1 {
		return errNoSetUp
	}
	has, err := a.HasAdmin(ctx)
	if has {
		return errNoSetUp
	}
	return err
}

// SetUp creates the first admin, and returns the secret of their sign-in.
func (a *Accounts) SetUp(ctx context.Context, secret, name, email, password string, client Client) (string, error) {
	if err := a.CheckSetUp(ctx, secret); err != nil {
		return "", err
	}
	person, err := auth.Person{Actor: auth.Actor{Name: name, Role: auth.Admin}, Email: email, Active: true}.Tidied()
	if err != nil {
		return "", err
	}
	hash, err := hashNewPassword(ctx, password, person)
	if err != nil {
		return "", err
	}
	signIn, signInSecret := a.newSignIn(0, client)
	err = a.store.AddFirstAdmin(ctx, &person, hash, signIn)
	if errors.Is(err, store.ErrNoCredential) {
		return "", errNoSetUp
	}
	if err != nil {
		return "", err
	}
	a.setUp.Store(nil)
	a.log.Info("set up", "person", person.ID, "client", client.Address)
	return signInSecret, nil
}

// Reset ends a person's password, sign-ins and tokens, and returns the secret of a link for choosing a new password.
func (a *Accounts) Reset(ctx context.Context, id int64) (string, error) {
	person, err := a.store.Person(ctx, id)
	switch {
	case err != nil:
		return "", err
	case !person.Active:
		return "", fault.New(fault.Conflict, "%s is deactivated. Activate them first.", person.Name)
	case id == auth.ActorFrom(ctx).ID:
		return "", fault.New(fault.Conflict, "Change your own password on your account's page.")
	}
	link, secret := auth.NewCredential(auth.Link, "", auth.Anyone, a.now(), auth.LinkDays)
	link.Person = id
	return secret, a.logged(ctx, "link made", id, a.store.ResetPerson(ctx, link))
}

// Invited returns whom a link is for, without using it up.
func (a *Accounts) Invited(ctx context.Context, secret string) (auth.Person, error) {
	_, person, err := a.store.Credential(ctx, auth.Link, secret, a.now())
	return person, err
}

// Join uses up a link to set its person's password, and returns the secret of their sign-in.
func (a *Accounts) Join(ctx context.Context, secret, password string, client Client) (string, error) {
	link, person, err := a.store.Credential(ctx, auth.Link, secret, a.now())
	if err != nil {
		return "", err
	}
	hash, err := hashNewPassword(ctx, password, person)
	if err != nil {
		return "", err
	}
	signIn, signInSecret := a.newSignIn(person.ID, client)
	return signInSecret, a.store.UseLink(ctx, link.ID, hash, signIn)
}
