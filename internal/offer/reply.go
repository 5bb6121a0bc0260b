package offer

import (
	"time"

	"github.com/shopspring/decimal"

	"precedent/internal/history"
)

// MaxRemark is the most characters that a customer can write with their answer.
const MaxRemark = 2_000

// CustomerLink lets whoever holds its secret read and answer one revision, for as long as that is valid.
type CustomerLink struct {
	ID        int64
	Offer     ID
	Revision  int
	Recipient string // empty unless it was mailed
	Origin    string // where it leads, such as https://offers.example.com
	Author    string
	Created   time.Time
}

// URL returns the link's address. Its secret is in the query, which is never logged.
func (l CustomerLink) URL(secret string) string { return l.Origin + CustomerPath + "?key=" + secret }

// CustomerPath is where the customer's page is served.
const CustomerPath = "/answer"

// Reply is what a customer answered on a link.
type Reply struct {
	ID       int64
	Offer    ID
	Revision int
	Link     int64
	Accepted bool
	Name     string
	Remark   string // such as why they declined
	At       time.Time

	// What they ordered or, if they declined, what was recommended to them.
	Variant    string
	Options    []string
	Currency   string
	Net, Total decimal.Decimal

	// These are read from the offer and the link.
	Title, Customer, Lead, LinkAuthor string
}

// Concerns reports whether a person is to be told: they lead the offer, or they made the link.
func (r Reply) Concerns(name string) bool {
	name = history.Fold(name)
	return name == history.Fold(r.Lead) || name == history.Fold(r.LinkAuthor)
}

// Author returns who gave the reply, as logs name them. Nobody can pass for a colleague by typing their name.
func (r Reply) Author() string { return r.Name + " (customer)" }
