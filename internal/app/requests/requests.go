// Package requests keeps a change from being made twice when it is sent twice.
package requests

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/singleflight"

	"precedent/internal/cache"
	"precedent/internal/fault"
	"precedent/internal/store"
)

// Replies may hold secrets, so they are kept in memory alone, and briefly. That a change was made is stored with it.
const (
	keptReplies = 128
	keptFor     = 15 * time.Minute
	shortestKey = 32 // characters, so that nobody can guess another's
)

// Requests knows the changes that have been made, by their keys.
type Requests struct {
	store   *store.Store
	now     func() time.Time
	replies *cache.Cache[*Reply]
	running singleflight.Group
}

// Reply is what a request was answered with.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte

	at time.Time
}

// New returns the requests of a database.
func New(db *store.Store, now func() time.Time) *Requests {
	return &Requests{store: db, now: now, replies: cache.New[*Reply](keptReplies)}
}

// Once runs a change, unless one with this key and address has been made or is under way. It then returns that
// one's reply, or nil if that is not kept. A change that was refused may be tried again.
func (r *Requests) Once(
	ctx context.Context, key, address string, change func(context.Context) (*Reply, error),
) (reply *Reply, repeated bool, err error) {
	if len(key) < shortestKey {
		return nil, false, fault.New(fault.Invalid, "The request's key is too short.")
	}
	digest := store.RequestKey(sha256.Sum256([]byte(key + " " + address)))
	for ran := false; !ran; { // whoever only waited for another's turn takes one of their own
		_, err, _ = r.running.Do(string(digest[:]), func() (_ any, err error) {
			ran = true
			reply, repeated, err = r.run(ctx, digest, change)
			return nil, err
		})
	}
	return reply, repeated, err
}

func (r *Requests) run(
	ctx context.Context, key store.RequestKey, change func(context.Context) (*Reply, error),
) (reply *Reply, repeated bool, err error) {
	if kept := r.replies.Peek(string(key[:])); kept != nil && r.now().Sub(kept.at) < keptFor {
		return kept, true, nil
	}
	if made, err := r.store.HasRequest(ctx, key); made || err != nil {
		return nil, made, err
	}
	reply, err = change(store.WithRequest(ctx, key))
	if err != nil && fault.KindOf(err) != fault.Unexpected || reply != nil && reply.Status >= http.StatusBadRequest {
		// Even a refusal may write, as when it counts a wrong password.
		return reply, false, errors.Join(err, r.store.ForgetRequest(ctx, key))
	}
	if reply != nil {
		reply.at = r.now()
		r.replies.Add(string(key[:]), reply)
	}
	return reply, false, err
}
