package store

import (
	"context"
	"database/sql"
	"errors"

	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
)

// ErrNoCustomer says that no project, offer or rate has ever named a customer so.
var ErrNoCustomer = fault.New(fault.NotFound, "There is no such customer.")

// customerID returns the ID of the customer with a name, who is added if need be. It is 0 for no name.
func customerID(ctx context.Context, tx *sql.Tx, name string) (id history.CustomerID, _ error) {
	folded := history.Fold(name)
	if folded == "" {
		return 0, nil
	}
	err := tx.QueryRowContext(ctx, `SELECT id FROM customers WHERE folded_name = ?`, folded).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		err = tx.QueryRowContext(ctx, `INSERT INTO customers (name, folded_name) VALUES (?, ?) RETURNING id`,
			name, folded).
			Scan(&id)
	}
	return id, err
}

// spellings is the customer whose folded name is ?1, and all that count as one with them.
const spellings = `
	WITH RECURSIVE spellings (id, merged_into) AS (
		SELECT id, merged_into FROM customers WHERE folded_name = ?1
		UNION SELECT c.id, c.merged_into FROM customers c
		JOIN spellings s ON c.id = s.merged_into OR c.merged_into = s.id
	) `

// Customer returns the customer that goes by a name in any of its spellings, or ErrNoCustomer.
// Of several addresses, the one that was given last holds.
func (s *Store) Customer(ctx context.Context, spelling string) (c history.Customer, _ error) {
	err := s.readers.QueryRowContext(ctx, spellings+`
		SELECT named.id, named.name, addressed.address, addressed.language
		FROM (SELECT id, name FROM customers WHERE id IN (SELECT id FROM spellings) AND merged_into IS NULL) named,
			(SELECT address, language FROM customers WHERE id IN (SELECT id FROM spellings)
				ORDER BY addressed DESC LIMIT 1) addressed`,
		history.Fold(spelling)).Scan(&c.ID, &c.Name, &c.Address, &c.Language)
	if errors.Is(err, sql.ErrNoRows) {
		return c, ErrNoCustomer
	}
	return c, err
}

// AddressCustomer sets the address and the language of a customer's offers, and logs that.
func (s *Store) AddressCustomer(ctx context.Context, c history.Customer, event history.Event) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := addressCustomer(ctx, tx, c); err != nil {
			return err
		}
		return logEvent(ctx, tx, event)
	})
}

func addressCustomer(ctx context.Context, tx *sql.Tx, c history.Customer) error {
	id, err := customerID(ctx, tx, c.Name)
	if err == nil {
		_, err = tx.ExecContext(ctx, `
			UPDATE customers SET address = ?, language = ?, addressed = 1 + (SELECT max(addressed) FROM customers)
			WHERE id = ?`,
			c.Address, c.Language, id)
	}
	return err
}

// OffersTo lists the offers to a customer under any spelling, last changed first.
func (s *Store) OffersTo(ctx context.Context, customer string) ([]offer.Summary, error) {
	return collect(ctx, s.readers, scanSummary, spellings+selectSummaries+`
		WHERE customer_id IN (SELECT id FROM spellings) AND deleted = 0 ORDER BY changed DESC, id DESC`,
		history.Fold(customer))
}

func readCustomerMerges(ctx context.Context, from querier) (curation.Merges, error) {
	merges := curation.Merges{}
	var folded string
	var merge curation.Merge
	err := each(ctx, from, []any{&folded, &merge.Spelling, &merge.Name}, func() { merges[folded] = merge },
		`SELECT c.folded_name, c.name, kept.name FROM customers c CROSS JOIN customers kept ON kept.id = c.merged_into
		WHERE c.merged_into IS NOT NULL`)
	return merges, err
}

func saveCustomerMerges(ctx context.Context, tx *sql.Tx, before, after curation.Merges) error {
	for folded := range before {
		if _, kept := after[folded]; kept {
			continue
		}
		_, err := tx.ExecContext(ctx, `UPDATE customers SET merged_into = NULL WHERE folded_name = ?`, folded)
		if err != nil {
			return err
		}
	}
	for folded, merge := range after {
		if before[folded] == merge {
			continue
		}
		from, fromErr := customerID(ctx, tx, merge.Spelling)
		into, intoErr := customerID(ctx, tx, merge.Name)
		_, err := tx.ExecContext(ctx, `UPDATE customers SET merged_into = ? WHERE id = ?`, into, from)
		if err = errors.Join(fromErr, intoErr, err); err != nil {
			return err
		}
	}
	return nil
}

// CustomerRates returns the prices that were agreed with customers, in the order in which they were saved.
func (s *Store) CustomerRates(ctx context.Context) ([]price.CustomerRate, error) {
	return collect(ctx, s.readers, func(row scanner) (rate price.CustomerRate, err error) {
		err = row.Scan(&rate.Customer, &rate.Type, &rate.Price)
		return rate, err
	}, `SELECT name, job_type, price FROM customer_rates JOIN customers ON id = customer_id ORDER BY position`)
}

// SaveRates stores a setting with the firm's own rates together with those agreed with customers.
func SaveRates[T any](ctx context.Context, s *Store, setting Setting[T], own T, agreed []price.CustomerRate) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := setting.save(ctx, tx, own); err != nil {
			return err
		}
		return saveCustomerRates(ctx, tx, agreed)
	})
}

func saveCustomerRates(ctx context.Context, tx *sql.Tx, rates []price.CustomerRate) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM customer_rates`)
	for i := 0; i < len(rates) && err == nil; i++ {
		var id history.CustomerID
		if id, err = customerID(ctx, tx, rates[i].Customer); err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO customer_rates VALUES (?, ?, ?, ?)`, i, id, rates[i].Type,
				rates[i].Price)
		}
	}
	return err
}
