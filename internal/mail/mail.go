// Package mail describes the mails that Precedent sends, and where each of them stands.
package mail

import (
	"net/mail"
	"strings"
	"time"

	"precedent/internal/fault"
	"precedent/internal/offer"
)

// ID identifies a mail.
type ID int64

// Kind is what a mail is for. Its values are stored.
type Kind string

// The kinds of mail.
const (
	Covering   Kind = "covering" // goes to the customer, with a revision's PDF
	Invitation Kind = "invitation"
	Review     Kind = "review"
	Reply      Kind = "reply" // tells the lead what the customer has answered
	Test       Kind = "test"
)

// State is how far a mail has come. Its values are stored. Only a person takes a mail back to Waiting,
// so none is sent twice unasked.
type State string

// The states.
const (
	Waiting State = "waiting"
	Sending State = "sending"
	Sent    State = "sent"    // the mail server has taken it
	Failed  State = "failed"  // it has certainly not
	Unsure  State = "unsure"  // it may have, because its answer never came
	Dropped State = "dropped" // someone has given it up
)

// Pending reports whether the state changes by itself.
func (s State) Pending() bool { return s == Waiting || s == Sending }

// Troubled reports whether someone must decide to send the mail again or to drop it.
func (s State) Troubled() bool { return s == Failed || s == Unsure }

// LinkMark stands for the link in the body of a covering mail or an invitation, until the mail leaves.
const LinkMark = "[link]"

// The limits of a mail.
const (
	MaxRecipients = 10
	MaxBody       = offer.MaxText
)

// Mail is one mail of the outbox. Its body is plain text.
type Mail struct {
	ID       ID
	Kind     Kind
	Offer    offer.ID // 0 unless it is about one
	Revision int      // of a covering mail
	Person   int64    // who is invited

	To            []string
	ReplyTo       string
	Subject, Body string
	Origin        string // where its link leads, such as https://offers.example.com

	Author  string
	Created time.Time

	State    State
	Attempts int
	Problem  string
	Changed  time.Time
}

// ParseAddresses reads addresses that are parted by commas or semicolons, with or without names.
func ParseAddresses(typed string) ([]string, error) {
	const longest = 2_000
	if len(typed) > longest {
		return nil, fault.New(fault.TooLarge, "A mail can go to %d addresses at most.", MaxRecipients)
	}
	list, err := mail.ParseAddressList(strings.Trim(strings.ReplaceAll(typed, ";", ","), ", "))
	if err != nil || len(list) == 0 {
		return nil, fault.New(fault.Invalid, "Enter an email address, like name@example.com. Put commas between several.")
	}
	if len(list) > MaxRecipients {
		return nil, fault.New(fault.TooLarge, "A mail can go to %d addresses at most.", MaxRecipients)
	}
	addresses := make([]string, len(list))
	for i, address := range list {
		// Written out again, it keeps the quotes that an unusual address needs.
		addresses[i] = strings.Trim((&mail.Address{Address: address.Address}).String(), "<>")
	}
	return addresses, nil
}
