package outbox

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"precedent/internal/mail"
	"precedent/internal/testenv"
)

var hello = mail.Mail{To: []string{"ines@alpenvelo.example"}, Subject: "Hello", Body: "Hello"}

func accountAt(server *testenv.MailServer, encryption Encryption, user, password string) Account {
	at := Server{Host: "127.0.0.1", Port: server.Port, Encryption: encryption, User: user, From: "offers@firm.example"}
	return Account{at, password}
}

// Go reads the trusted certificates once, so no other test of this package may use TLS.
func TestThePasswordGoesOnlyToATrustedServerAndEncrypted(t *testing.T) {
	starting, encrypted := testenv.StartMailServer(t, "starttls"), testenv.StartMailServer(t, "tls")
	untrusted, plain := testenv.StartMailServer(t, "starttls"), testenv.StartMailServer(t, "none")
	trusted := filepath.Join(t.TempDir(), "trusted.pem")
	if err := os.WriteFile(trusted, slices.Concat(starting.Certificate, encrypted.Certificate), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SSL_CERT_FILE", trusted)

	const wrong = "not-the-password" // the server repeats it
	for name, c := range map[string]struct {
		server            *testenv.MailServer
		encryption        Encryption
		password, problem string
	}{
		"STARTTLS":               {starting, StartTLS, testenv.MailPassword, ""},
		"TLS":                    {encrypted, TLS, testenv.MailPassword, ""},
		"a wrong password":       {starting, StartTLS, wrong, "refused the user or the password"},
		"an unknown certificate": {untrusted, StartTLS, testenv.MailPassword, "certificate"},
		"no STARTTLS on offer":   {plain, StartTLS, testenv.MailPassword, "does not support STARTTLS"},
	} {
		account := accountAt(c.server, c.encryption, testenv.MailUser, c.password)
		state, err := account.send(t.Context(), hello, attachment{})
		switch {
		case c.problem == "" && state != mail.Sent:
			t.Errorf("%s: %s, %v", name, state, err)
		case c.problem == "":
			if got := c.server.Next(); !got.Encrypted || !got.SignedIn {
				t.Errorf("%s: got %+v", name, got)
			}
		case state != mail.Failed || !strings.Contains(err.Error(), c.problem) || strings.Contains(err.Error(), c.password):
			t.Errorf("%s: %s, %v", name, state, err)
		}
	}
}

func TestTextNeverBecomesAHeaderOrACommand(t *testing.T) {
	server := testenv.StartMailServer(t, "none")
	const more = "\r\nBcc: other@else.example\r\n\r\n.\r\nRCPT TO:<other@else.example>\r\n"
	account, m := accountAt(server, Unencrypted, "", ""), hello
	account.FromName = `Müller, "Co" <other@else.example>`
	m.Subject, m.Body = "Shop"+more, "Hello"+more+"Goodbye"
	if state, err := account.send(t.Context(), m, attachment{`a".pdf` + more, []byte("%PDF")}); state != mail.Sent {
		t.Fatal(state, err)
	}
	got := server.Next()
	headers := slices.Sorted(maps.Keys(got.Header))
	want := []string{"Content-Type", "Date", "From", "MIME-Version", "Message-ID", "Subject", "To"}
	if !slices.Equal(headers, want) || !slices.Equal(got.Recipients, hello.To) || len(got.Files) != 1 {
		t.Errorf("got %+v", got)
	}
	if strings.TrimSpace(got.Text) != strings.ReplaceAll(m.Body, "\r", "") {
		t.Errorf("the text is %q", got.Text)
	}
	if from := got.Header["From"][0]; !strings.HasSuffix(from, `" <offers@firm.example>`) {
		t.Errorf("it is from %s", from)
	}

	for _, m := range []mail.Mail{{To: []string{hello.To[0] + more}}, {To: hello.To, ReplyTo: hello.To[0] + more}} {
		if state, _ := account.send(t.Context(), m, attachment{}); state != mail.Failed {
			t.Errorf("%+v is %s", m, state)
		}
	}
}
