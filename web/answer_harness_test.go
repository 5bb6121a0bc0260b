package web

import (
	"bytes"
	"database/sql"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"precedent/internal/auth"
	"precedent/internal/store"
	"precedent/internal/testenv"
)

// choosable is website in two variants, with Blog (5) as an option and 8.1% VAT. With 10% for management and at 150,
// Basic (1) has 150 h for 24,750, and Standard (2), which is recommended and adds Photos, 160 h for 26,400.
func choosable(s *site) drafting {
	s.tb.Helper()
	d := website(s)
	d.set(5, "optional", "on")
	d.do("/price/variants/add")
	d.setPrice(4, "variant-1-has", "")
	return d
}

// signedInAs makes a new member the one for whom the site's own requests are made. An admin names the firm.
func (s *site) signedInAs(name string, role auth.Role) *visitor {
	v := s.member(name, role)
	s.http.Client().Jar = v.client.Jar
	if role == auth.Admin {
		s.saveSettings("/settings", "name", "Müller & Co", "currency", "CHF")
	}
	return v
}

// issued is an offer of CHF 1,000 that the site's lead has issued. It needs no rates.
func issued(s *site) drafting {
	s.tb.Helper()
	d := readyToIssue(s)
	expectText(s.tb, d.step("send"), "#answer", "awaits an answer")
	return d
}

func readyToIssue(s *site) drafting {
	s.tb.Helper()
	d := s.draft("Shop", "Layout\tDesign\t10")
	d.set(0, "reserve", "none")
	d.set(0, "customer", "Alpenvelo")
	d.setPrice(0, "vat", "0")
	d.setPrice(1, "price", "1000")
	return d
}

var linkInText = regexp.MustCompile(`https?://[^/\s]+(/\S+)`)

// pathIn returns the path of the first link in a text.
func (s *site) pathIn(text string) string {
	s.tb.Helper()
	found := linkInText.FindStringSubmatch(text)
	if found == nil {
		s.tb.Fatalf("there is no link in %q", text)
	}
	return found[1]
}

// customerLink makes a customer's link, and returns its path.
func (d drafting) customerLink() string {
	d.site.tb.Helper()
	made := d.site.post(d.url("/send/links"), hiddenFields(d.site.get(d.url("/send")), "#make-link"))
	return d.site.pathIn(made.Find("#secret").AttrOr("value", made.Text("main")))
}

// answer presses a button on a customer's page that was opened earlier.
func (s *site) answer(page reply, step string, typed ...string) reply {
	form := formOf(page, "#order", append([]string{"name", "Ines Roth"}, typed...)...)
	form.Set("step", step)
	return s.stranger().post(page.Find("#order").AttrOr("action", ""), form)
}

// submit sends the one form that a selector matches, with a button's name and value if there are any.
func (v *visitor) submit(page reply, selector string, button ...string) reply {
	form := formOf(page, selector)
	if len(button) > 0 {
		form.Set(button[0], button[1])
	}
	return v.post(page.Find(selector).AttrOr("action", "/no-such-form"), form)
}

// database opens the site's database beside the application.
func (s *site) database() *sql.DB {
	db, err := sql.Open("sqlite", filepath.Join(s.config.Dir, store.FileName))
	must(s.tb, err)
	db.SetMaxOpenConns(1)
	s.tb.Cleanup(func() { must(s.tb, db.Close()) })
	return db
}

// stores reports whether the database's files hold these bytes anywhere.
func (s *site) stores(secret []byte) bool {
	var content []byte
	for _, suffix := range []string{"", "-wal"} {
		file, err := os.ReadFile(filepath.Join(s.config.Dir, store.FileName+suffix))
		must(s.tb, err)
		content = append(content, file...)
	}
	return bytes.Contains(content, secret)
}

// keptLog is all that a site has logged.
type keptLog struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *keptLog) Write(line []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(line)
}

func (l *keptLog) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// keepLog starts the site again, with a log of every level.
func (s *site) keepLog() *keptLog {
	log := &keptLog{}
	s.restart(func() {
		s.config.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	return log
}

// withMail starts a mail server, and saves it in the site's settings.
func (s *site) withMail() *testenv.MailServer {
	s.tb.Helper()
	server := testenv.StartMailServer(s.tb, "none")
	s.saveSettings("/settings/mail", "host", "127.0.0.1", "port", strconv.Itoa(server.Port), "encryption", "none",
		"from", "offers@firm.example", "from-name", "Müller & Co")
	return server
}

// mailForm is the Send tab's form for the covering mail, with its button pressed.
func (d drafting) mailForm(to string, typed ...string) url.Values {
	page := d.site.get(d.url("/send"))
	form := formOf(page, "#send, #mail-it form", append([]string{"to", to}, typed...)...)
	form.Set("step", page.Find("#step-send-by-mail, #step-mail").AttrOr("value", ""))
	return form
}

func (d drafting) mail(to string, typed ...string) reply {
	return d.site.post(d.url("/send"), d.mailForm(to, typed...))
}

// afterMail returns a page once none of its mails is on its way.
func (s *site) afterMail(path string) reply {
	s.tb.Helper()
	for deadline := time.Now().Add(stepLimit); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if page := s.get(path); !strings.Contains(page.Text(".passed"), "On its way") {
			return page
		}
	}
	s.tb.Fatal("a mail is still on its way")
	return reply{}
}
