package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"precedent/internal/auth"
	"precedent/internal/fault"
)

// ErrNoCredential says that a secret is unknown, used, revoked or past its time.
var ErrNoCredential = fault.New(fault.NotFound,
	"This link has expired or has been used. An admin can make you a new one.")

const credentialColumns = `credentials.id, person_id, kind, label, credentials.role, created, expires`

func scanCredential(row scanner, more ...any) (c auth.Credential, err error) {
	var created, expires int64
	err = row.Scan(append([]any{&c.ID, &c.Person, &c.Kind, &c.Label, &c.Role, &created, &expires}, more...)...)
	c.Created, c.Expires = time.Unix(created, 0), time.Unix(expires, 0)
	return c, err
}

// Credential finds a valid credential of an active person by its secret, or returns ErrNoCredential.
func (s *Store) Credential(
	ctx context.Context, kind auth.Kind, secret string, now time.Time,
) (c auth.Credential, p auth.Person, err error) {
	c, err = scanCredential(s.readers.QueryRowContext(ctx, `
		SELECT `+credentialColumns+`, `+personColumns+` FROM credentials JOIN people ON people.id = person_id
		WHERE digest = ? AND kind = ? AND expires > ? AND active`, auth.Digest(secret), kind, now.Unix()),
		personFields(&p)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNoCredential
	}
	return c, p, err
}

// Credentials lists a person's valid credentials of a kind, newest first.
func (s *Store) Credentials(
	ctx context.Context, person int64, kind auth.Kind, now time.Time,
) ([]auth.Credential, error) {
	return collect(ctx, s.readers, func(row scanner) (auth.Credential, error) { return scanCredential(row) }, `
		SELECT `+credentialColumns+` FROM credentials WHERE person_id = ? AND kind = ? AND expires > ? ORDER BY id DESC`,
		person, kind, now.Unix())
}

// AddCredential stores a credential, unless its person's password has changed from the hash that was checked.
func (s *Store) AddCredential(ctx context.Context, c auth.Credential, checkedHash string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := checkUnchanged(ctx, tx, c.Person, checkedHash); err != nil {
			return err
		}
		return addCredential(ctx, tx, c)
	})
}

// ChangePassword replaces the password that was checked, and ends every sign-in but the new one.
func (s *Store) ChangePassword(ctx context.Context, checkedHash, hash string, signIn auth.Credential) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := checkUnchanged(ctx, tx, signIn.Person, checkedHash); err != nil {
			return err
		}
		return setPassword(ctx, tx, hash, signIn)
	})
}

// checkUnchanged keeps a request that a reset or a deactivation has overtaken from undoing it.
func checkUnchanged(ctx context.Context, tx *sql.Tx, person int64, hash string) error {
	var same bool
	err := tx.QueryRowContext(ctx, `SELECT password = ? AND password != '' FROM people WHERE id = ?`, hash,
		person).Scan(&same)
	if err == nil && !same {
		return fault.New(fault.Conflict, "The account has just been changed. Please sign in again.")
	}
	return err
}

// UseLink spends a link on a password and a sign-in.
func (s *Store) UseLink(ctx context.Context, link int64, hash string, signIn auth.Credential) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `DELETE FROM credentials WHERE id = ? RETURNING person_id`,
			link).Scan(&signIn.Person)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrNoCredential
		}
		if err != nil {
			return err
		}
		return setPassword(ctx, tx, hash, signIn)
	})
}

// ResetPerson makes a link the only way into a person's account.
func (s *Store) ResetPerson(ctx context.Context, link auth.Credential) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := lockOut(ctx, tx, link.Person); err != nil {
			return err
		}
		return addCredential(ctx, tx, link)
	})
}

// Revoke ends one of a person's credentials.
func (s *Store) Revoke(ctx context.Context, person, credential int64) error {
	return s.exec(ctx, `DELETE FROM credentials WHERE id = ? AND person_id = ?`, credential, person)
}

// AddInvitation stores a further link for choosing a password, unless its person has one or has been deactivated.
func (s *Store) AddInvitation(ctx context.Context, link auth.Credential) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var invited bool
		err := tx.QueryRowContext(ctx, `SELECT active AND password = '' FROM people WHERE id = ?`,
			link.Person).Scan(&invited)
		if err == nil && !invited {
			return fault.New(fault.Conflict, "They have chosen a password since, or have been deactivated.")
		}
		if err != nil {
			return err
		}
		return addCredential(ctx, tx, link)
	})
}

// RevokeAll ends everyone's sign-ins, tokens and links, those of customers too.
func (s *Store) RevokeAll(ctx context.Context) error {
	return s.exec(ctx, `DELETE FROM credentials; UPDATE customer_links SET revoked = 1`)
}

func addCredential(ctx context.Context, tx *sql.Tx, c auth.Credential) error {
	if _, err := tx.ExecContext(ctx, `DELETE FROM credentials WHERE expires <= ?`, c.Created.Unix()); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx,
		`INSERT INTO credentials (person_id, kind, digest, label, role, created, expires) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		c.Person, c.Kind, c.Digest, c.Label, c.Role, c.Created.Unix(), c.Expires.Unix())
	return err
}

func setPassword(ctx context.Context, tx *sql.Tx, hash string, signIn auth.Credential) error {
	if _, err := tx.ExecContext(ctx, `UPDATE people SET password = ? WHERE id = ?`, hash, signIn.Person); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM credentials WHERE person_id = ? AND kind != ?`,
		signIn.Person, auth.Token)
	if err != nil {
		return err
	}
	return addCredential(ctx, tx, signIn)
}

func lockOut(ctx context.Context, tx *sql.Tx, person int64) error {
	if _, err := tx.ExecContext(ctx, `UPDATE people SET password = '' WHERE id = ?`, person); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM credentials WHERE person_id = ?`, person)
	return err
}
