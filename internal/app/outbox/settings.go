package outbox

import (
	"context"
	"regexp"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/internal/store"
)

// Encryption is how the connection to the mail server is protected. Its values are stored.
type Encryption string

// The kinds of encryption. The server's certificate is always checked, and there is no falling back to Unencrypted.
const (
	StartTLS    Encryption = "starttls"
	TLS         Encryption = "tls"
	Unencrypted Encryption = "none"
)

// Server is the firm's SMTP server. The zero Server is none.
type Server struct {
	Host       string     `json:"host"`
	Port       int        `json:"port"`
	Encryption Encryption `json:"encryption"`
	User       string     `json:"user"`
	From       string     `json:"from"`
	FromName   string     `json:"from_name"`
}

// Account is a server with its password, which only this package reads.
type Account struct {
	Server
	Password string `json:"password"`
}

var (
	accountSetting = store.Setting[Account]{Name: "mail"}
	hostName       = regexp.MustCompile(`^[a-z0-9_]([a-z0-9_.-]{0,251}[a-z0-9])?$`)
)

// Server returns the firm's mail server.
func (b *Outbox) Server(ctx context.Context) (Server, error) {
	account, err := accountSetting.Load(ctx, b.store)
	return account.Server, err
}

// On reports whether a mail server is set.
func (b *Outbox) On(ctx context.Context) (bool, error) {
	server, err := b.Server(ctx)
	return server.Host != "" && err == nil, err
}

// RemoveServer ends all sending of mail, and forgets the password.
func (b *Outbox) RemoveServer(ctx context.Context) error {
	return accountSetting.Save(ctx, b.store, Account{})
}

// SaveServer stores the mail server. An empty password keeps the saved one, but only for the same server and user,
// so that nobody can have it sent to a server of their own.
func (b *Outbox) SaveServer(ctx context.Context, server Server, password string) error {
	if err := server.tidy(); err != nil {
		return err
	}
	saved, err := accountSetting.Load(ctx, b.store)
	if err != nil {
		return err
	}
	var lengths offer.LengthCheck
	lengths.Text("A name, user or password", offer.MaxName, server.User, server.FromName, password)
	switch {
	case lengths.Err != nil:
		return lengths.Err
	case server.User == "" && password != "":
		return fault.New(fault.Invalid, "Give the user that the password belongs to.")
	case server.User == "" || password != "":
	case saved.Host == server.Host && saved.Port == server.Port && saved.User == server.User:
		password = saved.Password
	default:
		return fault.New(fault.Invalid, "Give the password. A saved one is not used for another server or user.")
	}
	return accountSetting.Save(ctx, b.store, Account{server, password})
}

func (s *Server) tidy() error {
	s.Host, s.User, s.FromName = strings.ToLower(history.Tidy(s.Host)), history.Tidy(s.User), history.Tidy(s.FromName)
	from, err := mail.ParseAddresses(s.From)
	switch {
	case !hostName.MatchString(s.Host):
		return fault.New(fault.Invalid, "Give the server's name alone, such as smtp.example.com.")
	case s.Port < 1 || s.Port > 65535:
		return fault.New(fault.Invalid, "Give the port as a number, such as 587.")
	case s.Encryption != StartTLS && s.Encryption != TLS && s.Encryption != Unencrypted:
		return fault.New(fault.Invalid, "Choose one of the kinds of encryption listed.")
	case s.Encryption == Unencrypted && s.User != "":
		return fault.New(fault.Invalid, "A password is never sent without encryption. Choose one, or give no user.")
	case err != nil || len(from) != 1:
		return fault.New(fault.Invalid, "Give one address that mails come from, like offers@example.com.")
	}
	s.From = from[0]
	return nil
}
