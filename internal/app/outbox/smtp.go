package outbox

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	netmail "net/mail"
	"net/textproto"
	"regexp"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"

	"precedent/internal/fault"
	"precedent/internal/mail"
)

// patience is how long the mail server may take to connect, and again to take a mail.
const patience = 45 * time.Second

// attachment is a PDF that goes with a mail.
type attachment struct {
	name    string
	content []byte
}

// send hands a mail to the server, and says what has become of it.
func (a Account) send(ctx context.Context, m mail.Mail, file attachment) (mail.State, error) {
	message, err := a.compose(m, file)
	if err != nil {
		return mail.Failed, err
	}
	client, err := gomail.NewClient(a.Host, a.options()...)
	if err != nil {
		return mail.Failed, err
	}
	if err := client.DialWithContext(ctx); err != nil {
		return mail.Failed, explainDial(err)
	}
	defer client.Close() // trouble in saying goodbye does not matter
	err = client.Send(message)
	refusal, _ := errors.AsType[*gomail.SendError](err)
	switch {
	case message.IsDelivered():
		return mail.Sent, nil
	case refusal != nil && refusal.Reason == gomail.ErrSMTPDataClose && refusal.ErrorCode() == 0:
		return mail.Unsure, fault.New(fault.Unavailable, "The mail server got all of it, but said neither yes nor no.")
	}
	return mail.Failed, fault.New(fault.Unavailable, "The mail server did not take it: %s.", serverWords(err))
}

// explainDial says why there is no session with the server. It never quotes the server, which may be repeating the
// password that it has just been told.
func explainDial(err error) error {
	const authFailed = 535 // RFC 4954
	reply, replied := errors.AsType[*textproto.Error](err)
	_, garbled := errors.AsType[textproto.ProtocolError](err)
	switch {
	case replied && reply.Code == authFailed:
		return fault.New(fault.Unavailable, "The mail server refused the user or the password.")
	case replied:
		return fault.New(fault.Unavailable, "The mail server refused the connection, with the code %d.", reply.Code)
	case garbled:
		return fault.New(fault.Unavailable, "The server does not answer like a mail server.")
	}
	return fault.New(fault.Unavailable, "There was no connection to the mail server: %v.", err)
}

// smtpReply finds the server's reply in the library's error, which has it only as text.
var smtpReply = regexp.MustCompile(`\b[45]\d\d [^\n]*?(, affected |\n|$)`)

func serverWords(err error) string {
	reply := cmp.Or(smtpReply.FindString(err.Error()), err.Error())
	return strings.TrimRight(strings.TrimSuffix(reply, ", affected "), ".\n")
}

func (a Account) options() []gomail.Option {
	options := []gomail.Option{gomail.WithPort(a.Port), gomail.WithTimeout(patience)}
	switch a.Encryption {
	case TLS:
		options = append(options, gomail.WithSSL())
	case Unencrypted:
		options = append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	default:
		options = append(options, gomail.WithTLSPolicy(gomail.TLSMandatory))
	}
	if a.User != "" {
		options = append(options, gomail.WithUsername(a.User), gomail.WithPassword(a.Password),
			gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlain, gomail.SMTPAuthLogin))
	}
	return options
}

func (a Account) compose(m mail.Mail, file attachment) (*gomail.Msg, error) {
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	from := netmail.Address{Name: a.FromName, Address: a.From}
	err := cmp.Or(message.From(from.String()), message.To(m.To...))
	if m.ReplyTo != "" {
		err = cmp.Or(err, message.ReplyTo(m.ReplyTo))
	}
	message.Subject(m.Subject)
	message.SetBodyString(gomail.TypeTextPlain, m.Body)
	// The library's own ID would give the name of this machine away.
	domain := a.From[strings.LastIndex(a.From, "@")+1:]
	message.SetMessageIDWithValue(rand.Text() + "@" + domain)
	if file.name != "" {
		err = cmp.Or(err, message.AttachReader(file.name, bytes.NewReader(file.content),
			gomail.WithFileContentType("application/pdf")))
	}
	return message, err
}
