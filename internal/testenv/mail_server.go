package testenv

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	_ "embed"
	"encoding/json"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Debian's packages are for this Python, whichever comes first on the path.
const debianPython = "/usr/bin/python3"

// The account that a MailServer knows.
const (
	MailUser     = "offers"
	MailPassword = "quince-ladder-7731"
)

//go:embed mail_server.py
var mailServerScript string

// MailServer is a real SMTP server, aiosmtpd, on a free port of 127.0.0.1. It passes nothing on. It refuses each
// address like full@… once, hangs up on a mail to silent@… that it has taken, and repeats a wrong password.
type MailServer struct {
	Port        int
	Certificate []byte // self-signed, in PEM

	tb      testing.TB
	output  *os.File
	decoder *json.Decoder
}

// ReceivedMail is a mail as Python's parser reads it.
type ReceivedMail struct {
	Recipients          []string // of the envelope
	Header              map[string][]string
	Text                string
	Files               map[string][]byte
	Encrypted, SignedIn bool
}

// StartMailServer runs a server until the test ends. Its encryption is "starttls", "tls" or "none".
func StartMailServer(tb testing.TB, encryption string) *MailServer {
	tb.Helper()
	if exec.CommandContext(tb.Context(), debianPython, "-c", "import aiosmtpd").Run() != nil {
		Skip(tb, "python3-aiosmtpd")
	}
	s := &MailServer{tb: tb}
	certificate, key := s.certify()
	command := exec.Command(debianPython, "-c", mailServerScript, encryption, MailUser, MailPassword, certificate, key)
	output, written, err := os.Pipe() // unlike the command's own pipe, this one takes a deadline
	s.check(err)
	command.Stdout = written
	input, err := command.StdinPipe()
	s.check(err)
	s.check(command.Start())
	s.check(written.Close())
	tb.Cleanup(func() {
		s.check(input.Close())
		s.check(output.Close())
		_ = command.Wait() // it fails if it still had mails to print
	})
	s.output, s.decoder = output, json.NewDecoder(output)
	s.read(&s.Port)
	return s
}

// Next waits for the next mail.
func (s *MailServer) Next() (mail ReceivedMail) {
	s.tb.Helper()
	s.read(&mail)
	return mail
}

func (s *MailServer) read(into any) {
	s.tb.Helper()
	s.check(s.output.SetReadDeadline(time.Now().Add(time.Minute))) // only a bound on a test that hangs
	s.check(s.decoder.Decode(into))
}

// certify writes a certificate for 127.0.0.1 and its key, and returns their paths.
func (s *MailServer) certify() (certificatePath, keyPath string) {
	public, private, err := ed25519.GenerateKey(nil)
	s.check(err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	s.check(err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	s.check(err)
	s.Certificate = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	dir := s.tb.TempDir()
	certificatePath, keyPath = filepath.Join(dir, "certificate.pem"), filepath.Join(dir, "key.pem")
	s.check(os.WriteFile(certificatePath, s.Certificate, 0o600))
	s.check(os.WriteFile(keyPath, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return certificatePath, keyPath
}

func (s *MailServer) check(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatalf("the mail server: %v", err)
	}
}
