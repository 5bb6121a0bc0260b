package tracker

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"precedent/internal/fault"
)

// Token is a secret. However it is printed, logged or encoded, it shows as a placeholder.
type Token string

const hiddenToken = "[token]"

// Format implements fmt.Formatter.
func (Token) Format(to fmt.State, _ rune) { _, _ = io.WriteString(to, hiddenToken) }

// MarshalText implements encoding.TextMarshaler.
func (Token) MarshalText() ([]byte, error) { return []byte(hiddenToken), nil }

// Access is where a tracker is, and how to get in.
type Access struct {
	Address        string
	Email, Account string // if the tool asks for them
	Token          Token
}

// longestField is the most bytes in a field of an Access. Atlassian's tokens have about 200.
const longestField = 2000

// Tidy returns an access as it is stored, or says what is wrong with it. It repeats nothing that was
// typed, since a token may have been pasted into the wrong field.
func (t *Tool) Tidy(typed Access) (tidy Access, err error) {
	field := func(text, name string, asked bool) string {
		switch text = strings.TrimSpace(text); {
		case !asked || err != nil:
			return ""
		case text == "":
			err = fault.New(fault.Invalid, "Fill in the %s.", name)
		case len(text) > longestField || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }):
			err = fault.New(fault.Invalid, "The %s is too long, or has a space or a character that cannot be sent.",
				name)
		}
		return text
	}
	tidy.Address = field(typed.Address, "address", true)
	tidy.Email = field(typed.Email, "e-mail address", t.EmailHelp != "")
	tidy.Account = field(typed.Account, "account ID", t.AccountHelp != "")
	tidy.Token = Token(field(string(typed.Token), "token", true))
	if err == nil {
		tidy.Address, err = t.TidyAddress(tidy.Address)
	}
	return tidy, err
}

// TidyAddress returns an address as it is stored: with its scheme, and without the path of the API.
func (t *Tool) TidyAddress(typed string) (string, error) {
	if typed = strings.TrimSpace(typed); !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	address, err := url.Parse(typed)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" ||
		address.User != nil || strings.ContainsAny(typed, "?#") {
		return "", fault.New(fault.Invalid,
			"Give the address in the form %s, without a password or anything after a question mark.", t.Example)
	}
	address.Host = strings.ToLower(address.Host)
	return strings.TrimSuffix(strings.TrimRight(address.String(), "/"), t.api), nil
}
