package prose

import (
	"slices"
	"strings"

	"precedent/internal/history"
)

// Acquaintances are the people and customers that a firm knows. They never change.
type Acquaintances struct {
	colleagues map[string]bool     // by personKey
	contacts   map[string]contact  // by personKey
	customers  map[string]string   // by history.CustomerKey
	byWord     map[string][]string // the customers that have a word in their name
}

type contact struct {
	name     string
	customer string // "" if they have stood for several
}

// NewAcquaintances gathers the names in a history.
func NewAcquaintances(projects []*history.Project) *Acquaintances {
	a := &Acquaintances{
		colleagues: map[string]bool{}, contacts: map[string]contact{},
		customers: map[string]string{}, byWord: map[string][]string{},
	}
	seen := map[[3]string]bool{}
	for _, p := range projects {
		if names := [3]string{p.Lead, p.Customer, p.Contact}; !seen[names] {
			seen[names] = true
			a.add(p)
		}
	}
	delete(a.colleagues, "")
	delete(a.contacts, "")
	return a
}

func (a *Acquaintances) add(p *history.Project) {
	a.colleagues[personKey(p.Lead)] = true
	known := contact{p.Contact, p.Customer}
	if earlier, found := a.contacts[personKey(p.Contact)]; found && earlier.customer != p.Customer {
		known.customer = ""
	}
	a.contacts[personKey(p.Contact)] = known
	if key := history.CustomerKey(p.Customer); key != "" && a.customers[key] == "" {
		a.customers[key] = p.Customer
		for _, word := range history.Words(p.Customer) {
			a.byWord[word] = append(a.byWord[word], p.Customer)
		}
	}
}

// personKey is a name without its academic titles.
func personKey(name string) string {
	return strings.Join(slices.DeleteFunc(history.Words(name), func(w string) bool { return w == "dr" || w == "prof" }), " ")
}

func (a *Acquaintances) isColleague(name string) bool { return a.colleagues[personKey(name)] }

// spelling returns a person's name as the firm has it, if it does.
func (a *Acquaintances) spelling(name string) string {
	if known, found := a.contacts[personKey(name)]; found {
		return known.name
	}
	return name
}

func (a *Acquaintances) employerOf(name string) string { return a.contacts[personKey(name)].customer }

// customerNamed returns the customer that a name stands for: but for its legal form, or as the only one whose name
// has all of its two or more words.
func (a *Acquaintances) customerNamed(name string) string {
	if known := a.customers[history.CustomerKey(name)]; known != "" {
		return known
	}
	words := slices.DeleteFunc(history.Words(name), history.IsLegalForm)
	if len(words) < 2 {
		return ""
	}
	having := slices.DeleteFunc(slices.Clone(a.byWord[words[0]]), func(customer string) bool {
		its := history.Words(customer)
		return slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(its, word) })
	})
	if len(having) != 1 {
		return ""
	}
	return having[0]
}
