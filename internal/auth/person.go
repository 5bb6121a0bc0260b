package auth

import (
	"net/mail"
	"strings"
	"unicode"
	"unicode/utf8"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// The most characters in a name and in an email address.
const (
	MaxName  = 200
	MaxEmail = 254
)

// Person is someone with an account, or a lead who has left without ever having one.
type Person struct {
	Actor
	Email       string // what they sign in with, and where their mail goes
	Active      bool
	HasPassword bool
}

// Tidied returns the person as they are stored, or says what is wrong with their details.
func (p Person) Tidied() (Person, error) {
	var err error
	if p.Name, err = TidyName(p.Name); err != nil {
		return p, err
	}
	p.Email = history.Fold(p.Email)
	if p.Email == "" && !p.Active {
		return p, nil
	}
	if address, err := mail.ParseAddress(p.Email); err != nil || address.Address != p.Email || len(p.Email) > MaxEmail {
		return p, fault.New(fault.Invalid, "Enter an email address, like name@example.com.")
	}
	return p, nil
}

// TidyName returns the name of a person or a token as it is stored.
func TidyName(name string) (string, error) {
	name = history.Tidy(name)
	switch {
	case name == "":
		return "", fault.New(fault.Invalid, "Enter a name.")
	case utf8.RuneCountInString(name) > MaxName:
		return "", fault.New(fault.Invalid, "A name can have %d characters at most.", MaxName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", fault.New(fault.Invalid, "The name holds a character that cannot be shown.")
	}
	return name, nil
}
