package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"time"
)

// Kind says where a credential counts. One kind is never taken for another.
type Kind string

// The kinds of credential.
const (
	SignIn Kind = "sign-in" // a browser's cookie
	Token  Kind = "token"   // for the API
	Link   Kind = "link"    // for choosing a password, once
)

// How long each credential lasts.
const (
	SignInDays = 30
	LinkDays   = 7
	SetUpTime  = time.Hour
)

// Credential stands for a person, for whoever holds its secret.
type Credential struct {
	ID      int64
	Person  int64
	Kind    Kind
	Digest  []byte
	Label   string
	Role    Role // the most that it allows, whatever its person's role
	Created time.Time
	Expires time.Time
}

// NewCredential returns a credential and its secret, which is shown once and stored nowhere.
func NewCredential(kind Kind, label string, role Role, now time.Time, days int) (Credential, string) {
	secret := rand.Text()
	return Credential{Kind: kind, Digest: Digest(secret), Label: label, Role: role, Created: now,
		Expires: now.AddDate(0, 0, days)}, secret
}

// Digest is what is kept of a secret. With 128 random bits to guess, a fast hash is enough.
func Digest(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// JoinLink returns the address at which a person chooses their password.
func JoinLink(origin, secret string) string { return origin + "/join?key=" + secret }
