package history

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/store"
)

// Customer is a customer's record, with all that refers to it.
type Customer struct {
	history.Customer
	Spellings []string           // the others that count as this one
	Projects  []*history.Project // the newest first
	Record    curation.Record    // of those that are evidence
	Offers    []offer.Summary
	Rates     []price.CustomerRate
	Records   *snapshot.Records
}

// Customer returns the customer that goes by a name in any of its spellings.
func (s *History) Customer(ctx context.Context, spelling string) (*Customer, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	merges := records.Rules.Customers
	c := &Customer{Records: records, Spellings: merges.Spellings(spelling)[1:]}
	slices.Sort(c.Spellings)
	if c.Customer, err = s.store.Customer(ctx, spelling); err != nil {
		return nil, err
	}
	if c.Offers, err = s.store.OffersTo(ctx, spelling); err != nil {
		return nil, err
	}
	if c.Rates, err = s.store.CustomerRates(ctx); err != nil {
		return nil, err
	}
	c.Rates = slices.DeleteFunc(c.Rates, func(rate price.CustomerRate) bool {
		return history.Fold(merges.Name(rate.Customer)) != history.Fold(c.Name)
	})
	name, projects := records.Listing.Customer(spelling)
	if len(projects)+len(c.Offers)+len(c.Rates) == 0 && c.Address == "" {
		return nil, store.ErrNoCustomer
	}
	c.Name, c.Projects, c.Record = cmp.Or(name, c.Name), projects, records.Filtered.Record(projects)
	return c, nil
}

// Address sets where, and in which language, a customer's offers go unless an offer says otherwise.
func (s *History) Address(ctx context.Context, name, address string, language document.Language) error {
	customer, err := s.store.Customer(ctx, name)
	if err != nil {
		return err
	}
	customer.Address, customer.Language = offer.TidyText(address), string(language)
	if err := document.CheckAddress(customer.Address); err != nil {
		return err
	}
	if err := language.Check(); err != nil && language != "" {
		return err
	}
	event := history.Event{Action: history.CustomerAddressed, Subject: customer.Name, Object: customer.Address}
	return s.store.AddressCustomer(ctx, customer, s.ledger.Signed(ctx, event))
}

// CustomerTally is one line in a list of customers.
type CustomerTally struct {
	curation.Tally
	Projects int
	Latest   history.Date
}

// Customers tallies the customers whose names complete what is typed, those with the most projects first.
func Customers(r *snapshot.Records, typed string, limit int) []CustomerTally {
	var tallies []CustomerTally
	for _, spelling := range r.Names.Customers(typed, limit) {
		name, projects := r.Listing.Customer(spelling)
		tally := CustomerTally{Tally: r.Filtered.Total(projects), Projects: len(projects), Latest: projects[0].Date}
		tally.Name = name
		tallies = append(tallies, tally)
	}
	return tallies
}
