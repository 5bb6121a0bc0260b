package auth

import (
	"crypto/sha256"
	"maps"
	"net/netip"
	"sync"
	"time"

	"precedent/internal/fault"
)

// allowance lets a number of attempts through at once, and after that one every so often.
type allowance struct {
	burst int
	every time.Duration
}

// One client gets few guesses at an account, so it cannot use up the account's own allowance and lock its owner out.
var (
	perClientAndAccount = allowance{5, time.Minute}
	perClient           = allowance{30, 10 * time.Second}
	perAccount          = allowance{30, 30 * time.Second}
)

// A customer's page asks again for each change of their choice, so these are ample.
var (
	visitsPerClient = allowance{60, time.Second}
	visitsPerLink   = allowance{120, time.Second}
)

type bucket struct {
	allowance
	client  netip.Prefix
	account [sha256.Size]byte // hashed, since what is typed may be long
}

// Throttle slows down the guessing of passwords and links. The zero value is ready to use.
type Throttle struct {
	mutex sync.Mutex
	clear map[bucket]time.Time // when each bucket will have forgotten its attempts
	swept time.Time
}

// Attempt counts an attempt on an account, or refuses it. It counts before the password is checked,
// so that attempts made at once cannot slip through; call forgive if the password was right.
func (t *Throttle) Attempt(client netip.Addr, account string, now time.Time) (forgive func(), err error) {
	network, name := networkOf(client), sha256.Sum256([]byte(account))
	return t.take(now,
		bucket{perClientAndAccount, network, name}, bucket{allowance: perClient, client: network},
		bucket{allowance: perAccount, account: name})
}

// Visit counts a request to a customer's link, known or not, or refuses it.
func (t *Throttle) Visit(client netip.Addr, secret string, now time.Time) error {
	_, err := t.take(now, bucket{allowance: visitsPerClient, client: networkOf(client)},
		bucket{allowance: visitsPerLink, account: sha256.Sum256([]byte(secret))})
	return err
}

// take counts an attempt in all of the buckets, or in none.
func (t *Throttle) take(now time.Time, buckets ...bucket) (forgive func(), err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.sweep(now)
	for _, b := range buckets {
		if t.clear[b].After(now.Add(time.Duration(b.burst-1) * b.every)) {
			return nil, fault.New(fault.Throttled, "Too many attempts. Wait a minute and try again.")
		}
	}
	for _, b := range buckets {
		if t.clear[b].Before(now) {
			t.clear[b] = now
		}
		t.clear[b] = t.clear[b].Add(b.every)
	}
	return func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		for _, b := range buckets {
			t.clear[b] = t.clear[b].Add(-b.every)
		}
	}, nil
}

func (t *Throttle) sweep(now time.Time) {
	if t.clear == nil {
		t.clear = map[bucket]time.Time{}
	}
	if now.Sub(t.swept) > time.Minute {
		maps.DeleteFunc(t.clear, func(_ bucket, at time.Time) bool { return at.Before(now) })
		t.swept = now
	}
}

// networkOf counts an IPv6 client by its /64, all of which one machine may use.
func networkOf(client netip.Addr) netip.Prefix {
	client = client.Unmap()
	network, _ := client.Prefix(min(client.BitLen(), 64)) // the length is within the address
	return network
}
