package history

import (
	"slices"
	"strings"
	"unicode"
)

// CustomerID identifies a customer.
type CustomerID int64

// Customer is the one record that past projects, offers and rates refer to.
type Customer struct {
	ID       CustomerID
	Name     string
	Address  string
	Language string // of their offers; empty for the firm's
}

var legalForms = strings.Fields("ag bv co company corp gmbh inc kg limited llc ltd plc sa sarl sàrl sas")

// Words returns the words of a name, folded.
func Words(name string) []string {
	return strings.FieldsFunc(Fold(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// IsLegalForm reports whether a folded word of a customer's name is one such as "gmbh" or "ltd".
func IsLegalForm(word string) bool { return slices.Contains(legalForms, word) }

// CustomerKey returns a customer's name without its signs, spaces and legal form.
func CustomerKey(name string) string {
	return strings.Join(slices.DeleteFunc(Words(strings.ReplaceAll(name, ".", "")), IsLegalForm), "")
}

// MayBeSameCustomer reports whether a name is missing, or one is part of the other.
func MayBeSameCustomer(a, b string) bool {
	a, b = CustomerKey(a), CustomerKey(b)
	return strings.Contains(a, b) || strings.Contains(b, a)
}
