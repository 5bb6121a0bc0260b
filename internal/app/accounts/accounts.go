// Package accounts knows the firm's people and signs them in.
package accounts

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"sync/atomic"
	"time"

	"precedent/internal/app/snapshot"
	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/store"
)

// Accounts knows the firm's people and signs them in.
type Accounts struct {
	store     *store.Store
	snapshots *snapshot.Snapshots
	log       *slog.Logger
	now       func() time.Time
	demo      bool

	throttle auth.Throttle
	setUp    atomic.Pointer[auth.Credential] // lives only as long as the server that printed it
}

// New returns the accounts in a database. The snapshots name the history's leads. The demo has no passwords.
func New(db *store.Store, snapshots *snapshot.Snapshots, log *slog.Logger, now func() time.Time, demo bool) *Accounts {
	return &Accounts{store: db, snapshots: snapshots, log: log, now: now, demo: demo}
}

// Client is where a request comes from.
type Client struct {
	Address netip.Addr
	Browser string
}

func (a *Accounts) newSignIn(person int64, client Client) (auth.Credential, string) {
	name := client.Browser + ", from " + client.Address.String()
	signIn, secret := auth.NewCredential(auth.SignIn, name, auth.Admin, a.now(), auth.SignInDays)
	signIn.Person = person
	return signIn, secret
}

// SignIn checks a password and returns the secret of a new sign-in.
func (a *Accounts) SignIn(ctx context.Context, email, password string, client Client) (string, error) {
	person, hash, err := a.checkPassword(ctx, email, password, client)
	if errors.Is(err, errWrongPassword) {
		return "", fault.New(fault.Invalid, "The email address or the password is wrong.")
	}
	if err != nil {
		return "", err
	}
	signIn, secret := a.newSignIn(person.ID, client)
	return secret, a.store.AddCredential(ctx, signIn, hash)
}

var errWrongPassword = fault.New(fault.Invalid, "That is not your present password.")

func (a *Accounts) checkPassword(
	ctx context.Context, email, password string, client Client,
) (auth.Person, string, error) {
	email = history.Fold(email)
	forgive, err := a.throttle.Attempt(client.Address, email, a.now())
	if err != nil {
		return auth.Person{}, "", err
	}
	person, hash, err := a.store.Password(ctx, email)
	if err != nil {
		return person, "", err
	}
	matches, err := auth.PasswordMatches(ctx, hash, password)
	if err != nil {
		return person, "", err
	}
	if !matches {
		// What was typed as the address stays out of the log: it may be a password in the wrong field.
		a.log.Info("wrong password", "person", person.ID, "client", client.Address)
		return person, "", errWrongPassword
	}
	forgive()
	return person, hash, nil
}

// Identify returns who holds a sign-in or a token, and its ID. A secret that is not valid is no one's.
func (a *Accounts) Identify(ctx context.Context, kind auth.Kind, secret string) (auth.Actor, int64, error) {
	credential, person, err := a.store.Credential(ctx, kind, secret, a.now())
	if errors.Is(err, store.ErrNoCredential) {
		return auth.Actor{}, 0, nil
	}
	person.Role = min(person.Role, credential.Role)
	return person.Actor, credential.ID, err
}

// Account is what people see of their own account.
type Account struct {
	auth.Person
	SignIns, Tokens []auth.Credential
}

// Own returns the actor's account.
func (a *Accounts) Own(ctx context.Context) (account Account, err error) {
	if account.Person, err = a.self(ctx); err != nil {
		return account, err
	}
	if account.SignIns, err = a.store.Credentials(ctx, account.ID, auth.SignIn, a.now()); err != nil {
		return account, err
	}
	account.Tokens, err = a.store.Credentials(ctx, account.ID, auth.Token, a.now())
	return account, err
}

func (a *Accounts) self(ctx context.Context) (auth.Person, error) {
	if a.demo {
		return auth.Person{}, fault.New(fault.Conflict, "The demo has no passwords or tokens.")
	}
	return a.store.Person(ctx, auth.ActorFrom(ctx).ID)
}

// ChangePassword changes the actor's password, ends all their sign-ins, and returns the secret of a new one.
func (a *Accounts) ChangePassword(ctx context.Context, present, password string, client Client) (string, error) {
	person, err := a.self(ctx)
	if err != nil {
		return "", err
	}
	_, checked, err := a.checkPassword(ctx, person.Email, present, client)
	if err != nil {
		return "", err
	}
	hash, err := hashNewPassword(ctx, password, person)
	if err != nil {
		return "", err
	}
	signIn, secret := a.newSignIn(person.ID, client)
	return secret, a.store.ChangePassword(ctx, checked, hash, signIn)
}

func hashNewPassword(ctx context.Context, password string, person auth.Person) (string, error) {
	if err := auth.CheckNewPassword(password, person); err != nil {
		return "", err
	}
	return auth.HashPassword(ctx, password)
}

// The limits on API tokens.
const (
	maxTokens    = 20
	maxTokenDays = 3650
)

// NewToken returns the secret of a new API token for the actor. It allows no more than role, nor than they may do.
func (a *Accounts) NewToken(ctx context.Context, name string, role auth.Role, days int) (string, error) {
	account, err := a.Own(ctx)
	if err != nil {
		return "", err
	}
	if name, err = auth.TidyName(name); err != nil {
		return "", err
	}
	if days < 1 || days > maxTokenDays {
		return "", fault.New(fault.Invalid, "A token lasts from 1 to %d days.", maxTokenDays)
	}
	if len(account.Tokens) >= maxTokens {
		return "", fault.New(fault.Conflict, "You have %d tokens already. Revoke one first.", maxTokens)
	}
	_, hash, err := a.store.Password(ctx, account.Email)
	if err != nil {
		return "", err
	}
	token, secret := auth.NewCredential(auth.Token, name, min(role, account.Role, auth.Lead), a.now(), days)
	token.Person = account.ID
	return secret, a.store.AddCredential(ctx, token, hash)
}

// Revoke ends one of the actor's own sign-ins or tokens.
func (a *Accounts) Revoke(ctx context.Context, credential int64) error {
	return a.store.Revoke(ctx, auth.ActorFrom(ctx).ID, credential)
}
