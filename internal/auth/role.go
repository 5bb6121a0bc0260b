// Package auth knows who may do what: roles, passwords and sign-ins.
package auth

import (
	"context"

	"precedent/internal/fault"
)

// Role is what a person may do. Each role may do all that the lower ones may.
type Role int

// The roles, lowest first. The database holds their numbers.
const (
	Anyone Role = iota // not signed in
	Reader
	Lead
	Admin
)

// Roles are those that a person can have.
var Roles = []Role{Reader, Lead, Admin}

func (r Role) String() string { return [...]string{"none", "read-only", "lead", "admin"}[r] }

// ParseRole is the inverse of String, for the roles that a person can have.
func ParseRole(text string) (Role, error) {
	for _, role := range Roles {
		if role.String() == text {
			return role, nil
		}
	}
	return Anyone, fault.New(fault.Invalid, "The role is admin, lead or read-only, not %q.", text)
}

// Actor is the person behind a request.
type Actor struct {
	ID   int64
	Name string // as it stands in history's lead column
	Role Role
}

type actorKey struct{}

// WithActor returns a context that carries the actor.
func WithActor(ctx context.Context, actor Actor) context.Context {
	return context.WithValue(ctx, actorKey{}, actor)
}

// ActorFrom returns the context's actor, or the zero Actor, whose role is Anyone.
func ActorFrom(ctx context.Context) Actor {
	actor, _ := ctx.Value(actorKey{}).(Actor)
	return actor
}
