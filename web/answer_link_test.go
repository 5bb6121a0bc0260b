package web

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"precedent/internal/app"
	"precedent/internal/app/backups"
	"precedent/internal/auth"
	"precedent/internal/mail"
	"precedent/internal/offer"
	"precedent/internal/store"
)

func TestALinksSecretIsLongAndKeptOnlyAsADigest(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	log := site.keepLog()
	d := issued(site)
	link := d.customerLink()
	key := keyOf(link)
	// 26 letters of base 32 are 130 bits.
	if !regexp.MustCompile(`^[A-Z2-7]{26,}$`).MatchString(key) || link == d.customerLink() {
		t.Errorf("the secret is %q", key)
	}
	page := site.stranger().get(link)
	site.answer(page, "accept").want(t, http.StatusOK, "Thank you for your order")
	digest := sha256.Sum256([]byte(key))
	if site.stores([]byte(key)) || !site.stores(digest[:]) {
		t.Error("the database has the secret, or lacks its digest")
	}
	for place, text := range map[string]string{
		"log": log.String(), "Send tab": site.get(d.url("/send")).Body, "Changes tab": site.get(d.url("/changes")).Body,
	} {
		if strings.Contains(text, key) || !strings.Contains(text, "answer") && !strings.Contains(text, "Made a link") {
			t.Errorf("the %s has the secret, or says nothing of the link", place)
		}
	}
	for name, want := range map[string]string{"Referrer-Policy": "strict-origin", "Cache-Control": "no-store"} {
		if got := page.Header.Get(name); got != want {
			t.Errorf("%s is %q", name, got)
		}
	}
	for _, wrong := range []string{"", key[1:], strings.ToLower(key), fmt.Sprintf("%x", digest)} {
		site.stranger().get("/answer?key="+wrong).want(t, http.StatusNotFound, "This link is not valid")
	}
}

func TestOpeningALinkChangesNothing(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	site.signedInAs("Ada", auth.Admin)
	link := issued(site).customerLink()
	db, customer := site.database(), site.stranger()
	version := func() (n int) {
		must(t, db.QueryRow(`PRAGMA data_version`).Scan(&n))
		return n
	}
	before := version()
	page := customer.get(link)
	wholeForm := link + "&step=accept&" + formOf(page, "#order", "name", "Ines Roth").Encode()
	for _, path := range []string{link, wholeForm, page.Find("#pdf").AttrOr("href", "")} {
		if got := customer.get(path); got.Status != http.StatusOK || got.Header.Get("Set-Cookie") != "" {
			t.Errorf("%s: status %d, with the cookie %q", path, got.Status, got.Header.Get("Set-Cookie"))
		}
	}
	if version() != before {
		t.Error("reading wrote to the database")
	}
	if site.answer(page, "accept"); version() == before {
		t.Error("accepting wrote nothing, or the write went unnoticed")
	}
}

// wantClosed checks that a link shows nothing of the offer, and that a page opened earlier cannot answer it.
func (d drafting) wantClosed(opened reply, status int, text string) {
	tb, customer := d.site.tb, d.site.stranger()
	tb.Helper()
	version := d.stored().Version
	answers := []reply{customer.get(opened.Path), d.site.answer(opened, "accept"), d.site.answer(opened, "decline")}
	for _, page := range answers {
		if page.want(tb, status, text); strings.Contains(page.Body, "Layout") {
			tb.Error("the page still shows the offer")
		}
	}
	customer.get(opened.Find("#pdf").AttrOr("href", "")).want(tb, http.StatusNotFound, "not valid")
	if d.stored().Version != version {
		tb.Error("the offer was changed")
	}
}

func TestALinkExpiresWithItsOffer(t *testing.T) {
	t.Parallel()
	site, pass := siteWithClock(t)
	site.signedInAs("Ada", auth.Admin)
	d, won := readyToIssue(site), readyToIssue(site)
	for _, each := range []drafting{d, won} {
		each.setOn("/send", "valid-days", "2")
		each.step("send")
	}
	link, wonPage := d.customerLink(), site.stranger().get(won.customerLink())
	site.answer(wonPage, "accept")
	pass(48 * time.Hour)
	lastDay := site.stranger().get(link)
	lastDay.want(t, http.StatusOK, "Accept the offer")
	pass(24 * time.Hour)
	d.wantClosed(lastDay, http.StatusGone, "This offer was valid until")
	won.wantClosed(wonPage, http.StatusGone, "can no longer be answered here")
	site.post(d.url("/send/links"), hiddenFields(site.get(d.url("/send")), "#answer")).
		want(t, http.StatusConflict, "No link was made")
}

func TestARevokedLinkEndsAtOnceAndAlone(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	lead := site.signedInAs("Ada", auth.Admin)
	d, other := issued(site), issued(site)
	first, second := site.stranger().get(d.customerLink()), site.stranger().get(d.customerLink())
	site.post(other.url("/send/links/1/revoke"), nil)
	site.stranger().get(first.Path).want(t, http.StatusOK, "Accept the offer")

	lead.submit(site.get(d.url("/send")), "#link-1 form")
	d.wantClosed(first, http.StatusNotFound, "This link is not valid")
	site.stranger().get(second.Path).want(t, http.StatusOK, "Accept the offer")
	site.post(d.url("/delete"), nil)
	d.wantClosed(second, http.StatusNotFound, "This link is not valid")
}

func TestAnOlderPageAcceptsNoNewerRevision(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := issued(site)
	old := site.stranger().get(d.customerLink())
	d.step("revise")
	site.answer(old, "accept").want(t, http.StatusOK, "We are revising this offer")
	d.setPrice(1, "price", "2000")
	if page := site.stranger().get(old.Path); strings.Contains(page.Body, "2’000") || d.stored().Status != offer.Draft {
		t.Error("the draft is shown, or was accepted")
	}
	d.step("send")
	d.wantClosed(old, http.StatusGone, "A newer version has replaced this offer")
	site.answer(site.stranger().get(d.customerLink()), "accept").want(t, http.StatusOK, "CHF 2’000.00")
}

func TestLinksAreRateLimited(t *testing.T) {
	t.Parallel()
	frozen := time.Now()
	site := newSiteWith(t, app.Config{Demo: true, Now: func() time.Time { return frozen }})
	d := issued(site)
	page := site.stranger().get(d.customerLink())
	for range 59 {
		site.stranger().get("/answer?key=mistyped").want(t, http.StatusNotFound, "not valid")
	}
	for _, got := range []reply{site.stranger().get(page.Path), site.answer(page, "accept")} {
		got.want(t, http.StatusTooManyRequests, "too many requests")
	}
	site.get(d.url("/send")).want(t, http.StatusOK, "awaits an answer")
}

func TestARestoredBackupRevivesNoLinkAndNoMail(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := issued(site)
	page := site.stranger().get(d.customerLink())
	backup := filepath.Join(t.TempDir(), "backup.db")
	site.restart(func() {
		db, err := store.Open(site.ctx(), site.config.Dir)
		must(t, err)
		must(t, db.QueueMails(site.ctx(), mail.Mail{Kind: mail.Test, To: []string{"ada@firm.example"}}))
		must(t, db.Close())
		must(t, os.Rename(filepath.Join(site.config.Dir, store.FileName), backup))
		_, err = backups.Restore(site.ctx(), site.config.Dir, backup)
		must(t, err)
	})
	d.wantClosed(page, http.StatusNotFound, "This link is not valid")
	expectText(t, site.get("/"), "#unsent-mails", "Perhaps sent", "comes from a backup")
}
