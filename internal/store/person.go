package store

import (
	"context"
	"database/sql"
	"errors"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
)

const personColumns = `people.id, name, people.role, email, active, password != ''`

func personFields(p *auth.Person) []any {
	return []any{&p.ID, &p.Name, &p.Role, &p.Email, &p.Active, &p.HasPassword}
}

func scanPerson(row scanner) (p auth.Person, err error) {
	if err = row.Scan(personFields(&p)...); errors.Is(err, sql.ErrNoRows) {
		err = fault.New(fault.NotFound, "There is no such person.")
	}
	return p, err
}

// People lists everyone, the active first and then by name.
func (s *Store) People(ctx context.Context) ([]auth.Person, error) {
	return collect(ctx, s.readers, scanPerson, `SELECT `+personColumns+` FROM people ORDER BY active DESC, folded_name`)
}

// Person returns one person.
func (s *Store) Person(ctx context.Context, id int64) (auth.Person, error) {
	return scanPerson(s.readers.QueryRowContext(ctx, `SELECT `+personColumns+` FROM people WHERE id = ?`, id))
}

// DeactivatedNames returns the names of those who have left.
func (s *Store) DeactivatedNames(ctx context.Context) ([]string, error) {
	return collect(ctx, s.readers, func(row scanner) (name string, err error) {
		err = row.Scan(&name)
		return name, err
	}, `SELECT name FROM people WHERE NOT active`)
}

// Password returns the active person with an email address, and their password's hash. It is empty if there is none.
func (s *Store) Password(ctx context.Context, email string) (p auth.Person, hash string, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT `+personColumns+`, password FROM people WHERE email = ? AND active`,
		email).
		Scan(append(personFields(&p), &hash)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return p, hash, err
}

// HasAdmin reports whether there is an active admin, even one who has yet to choose a password.
func (s *Store) HasAdmin(ctx context.Context) (bool, error) { return hasAdmin(ctx, s.readers) }

func hasAdmin(ctx context.Context, from querier) (has bool, err error) {
	err = from.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM people WHERE role = ? AND active)`,
		auth.Admin).Scan(&has)
	return has, err
}

// checkAdminRemains refuses a change to an admin that leaves none, or none who can sign in where they could.
func checkAdminRemains(ctx context.Context, tx *sql.Tx, changed auth.Person) error {
	var remains bool
	err := tx.QueryRowContext(ctx,
		`SELECT EXISTS (SELECT 1 FROM people WHERE role = ? AND active AND (password != '' OR NOT ?))`,
		auth.Admin, changed.HasPassword).Scan(&remains)
	if err == nil && !remains {
		return fault.New(fault.Conflict, "%s is the only admin. Make someone else an admin first.", changed.Name)
	}
	return err
}

// AddPerson stores a new person and sets their ID.
func (s *Store) AddPerson(ctx context.Context, p *auth.Person) error {
	return s.write(ctx, func(tx *sql.Tx) error { return addPerson(ctx, tx, p) })
}

// AddFirstAdmin stores an admin with their password and sign-in, unless there is an admin already.
func (s *Store) AddFirstAdmin(ctx context.Context, p *auth.Person, hash string, signIn auth.Credential) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		has, err := hasAdmin(ctx, tx)
		if err != nil {
			return err
		}
		if has {
			return ErrNoCredential
		}
		if err := addPerson(ctx, tx, p); err != nil {
			return err
		}
		signIn.Person = p.ID
		return setPassword(ctx, tx, hash, signIn)
	})
}

func addPerson(ctx context.Context, tx *sql.Tx, p *auth.Person) error {
	if err := checkUnique(ctx, tx, *p); err != nil {
		return err
	}
	return tx.QueryRowContext(ctx,
		`INSERT INTO people (name, folded_name, email, role, active) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		p.Name, history.Fold(p.Name), p.Email, p.Role, p.Active).Scan(&p.ID)
}

func checkUnique(ctx context.Context, tx *sql.Tx, p auth.Person) error {
	other, err := scanPerson(tx.QueryRowContext(ctx, `
		SELECT `+personColumns+` FROM people WHERE id != ? AND (folded_name = ? OR email = ? AND email != '')`,
		p.ID, history.Fold(p.Name), p.Email))
	switch {
	case fault.KindOf(err) == fault.NotFound:
		return nil
	case err != nil:
		return err
	case other.Email == p.Email && p.Email != "":
		return fault.New(fault.Conflict, "%s has that email address already.", other.Name)
	default:
		return fault.New(fault.Conflict,
			"%s is on the list of people already. Each name stands for one lead in the history.", other.Name)
	}
}

// ChangePerson reads, changes and saves a person in one transaction. The last admin cannot
// step down, and someone who is deactivated loses their password and every credential.
func (s *Store) ChangePerson(ctx context.Context, id int64, change func(auth.Person) (auth.Person, error)) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		old, err := scanPerson(tx.QueryRowContext(ctx, `SELECT `+personColumns+` FROM people WHERE id = ?`, id))
		if err != nil {
			return err
		}
		p, err := change(old)
		if err != nil {
			return err
		}
		if err := savePerson(ctx, tx, p); err != nil {
			return err
		}
		if old.Role != auth.Admin || !old.Active {
			return nil
		}
		return checkAdminRemains(ctx, tx, old)
	})
}

func savePerson(ctx context.Context, tx *sql.Tx, p auth.Person) error {
	if err := checkUnique(ctx, tx, p); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx,
		`UPDATE people SET name = ?, folded_name = ?, email = ?, role = ?, active = ? WHERE id = ?`,
		p.Name, history.Fold(p.Name), p.Email, p.Role, p.Active, p.ID)
	if err != nil || p.Active {
		return err
	}
	return lockOut(ctx, tx, p.ID)
}

// ForgetLeaver removes someone who was only marked as having left. People with an account are never removed.
func (s *Store) ForgetLeaver(ctx context.Context, id int64) error {
	return s.exec(ctx, `DELETE FROM people WHERE id = ? AND email = ''`, id)
}
