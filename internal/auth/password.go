package auth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// The fewest and the most characters in a password.
const (
	MinPassword = 12
	MaxPassword = 256
)

// cost holds Argon2id's parameters. Each hash names its own, so they can be raised later.
type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

var presentCost = cost{memoryKiB: 19 * 1024, passes: 2, lanes: 1}

const (
	costFormat = "m=%d,t=%d,p=%d"
	saltBytes  = 16
	keyBytes   = 32
)

// hashing bounds the memory and processor time that a rush of sign-ins can take from everyone else.
var hashing = semaphore.NewWeighted(1)

// CheckNewPassword says why a person may not choose a password.
func CheckNewPassword(password string, person Person) error {
	distinct := map[rune]bool{}
	for _, character := range password {
		distinct[character] = true
	}
	switch length, folded := utf8.RuneCountInString(norm.NFC.String(password)), history.Fold(password); {
	case length < MinPassword:
		return fault.New(fault.Invalid, "Choose a password of at least %d characters. A few unrelated words work well.",
			MinPassword)
	case length > MaxPassword:
		return fault.New(fault.Invalid, "A password can have %d characters at most.", MaxPassword)
	case len(distinct) < 5, folded == person.Email, folded == history.Fold(person.Name):
		return fault.New(fault.Invalid, "That password is too easy to guess. A few unrelated words work well.")
	}
	return nil
}

// HashPassword returns a salted Argon2id hash in the PHC string format.
func HashPassword(ctx context.Context, password string) (string, error) {
	salt := make([]byte, saltBytes)
	_, _ = rand.Read(salt) // never fails
	return presentCost.hash(ctx, password, salt)
}

// PasswordMatches reports whether a hash was made of this password. An empty hash matches
// nothing but takes as long, so the time does not tell who has an account.
func PasswordMatches(ctx context.Context, hash, password string) (bool, error) {
	c, salt := presentCost, make([]byte, saltBytes)
	if parts := strings.Split(hash, "$"); len(parts) == 6 {
		_, err := fmt.Sscanf(parts[3], costFormat, &c.memoryKiB, &c.passes, &c.lanes)
		if err == nil {
			salt, err = base64.RawStdEncoding.DecodeString(parts[4])
		}
		if err != nil {
			return false, fmt.Errorf("read a password hash: %w", err)
		}
	}
	again, err := c.hash(ctx, password, salt)
	return err == nil && subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}

func (c cost) hash(ctx context.Context, password string, salt []byte) (string, error) {
	if err := hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer hashing.Release(1)
	// Keyboards differ in whether they send é as one character or two.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.memoryKiB, c.lanes, keyBytes)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.memoryKiB, c.passes, c.lanes,
		encode(salt), encode(key)), nil
}
