// Package accountview draws signing in, a person's own account, and the firm's people.
package accountview

import (
	"fmt"

	"precedent/internal/app/accounts"
	"precedent/internal/auth"
)

// SignInForm is the sign-in page's state.
type SignInForm struct {
	Email, Next, Error string
	NoAdmin            bool
}

// SetUpForm is what the first admin has typed.
type SetUpForm struct {
	Key, Name, Email string
	Leads            []string
}

// AccountView is a person's own account, and the outcome of what they have just done to it.
type AccountView struct {
	accounts.Account
	SignIn int64 // the one that is looking
	Origin string

	PasswordChanged                 bool
	PasswordError                   string
	NewToken, TokenName, TokenError string
}

// PeopleView is the list of people, with the form for inviting another.
type PeopleView struct {
	People        []auth.Person
	UnknownLeads  []string
	Invitee       auth.Person
	Error         string
	Link, LinkFor string
	MailedTo      string // if a link goes by mail too
}

// PersonView is one person, as an admin sees them.
type PersonView struct {
	Person, Typed auth.Person
	UnknownLeads  []string
}

var newPasswordHint = fmt.Sprintf("At least %d characters. A few unrelated words work well.", auth.MinPassword)

var roleWords = map[auth.Role]struct{ name, may string }{
	auth.Reader: {"Read-only", "Sees offers, prices and the history, and changes nothing."},
	auth.Lead:   {"Lead", "Writes, reviews and sends offers, and imports history."},
	auth.Admin:  {"Admin", "Also changes settings, rates and people, and makes backups."},
}

func personURL(person auth.Person, rest string) string {
	return fmt.Sprintf("/settings/people/%d%s", person.ID, rest)
}
