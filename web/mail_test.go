package web

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"precedent/internal/auth"
	"precedent/internal/offer"
	"precedent/internal/testenv"
)

// mailingSite is a firm's site at a public address, with a mail server. Its own requests are the admin Ada's.
func mailingSite(t *testing.T) (*site, *visitor, *testenv.MailServer) {
	site := newTeamSite(t)
	site.server.options.Origin = "http://offers.example"
	ada := site.signedInAs("Ada", auth.Admin)
	return site, ada, site.withMail()
}

func expectMail(t *testing.T, got testenv.ReceivedMail, to string, parts ...string) {
	t.Helper()
	if recipients := strings.Join(got.Recipients, " "); recipients != to {
		t.Errorf("the mail went to %s, not to %s", recipients, to)
	}
	for _, part := range parts {
		if whole := fmt.Sprint(got.Header, got.Text); !strings.Contains(whole, part) {
			t.Errorf("the mail lacks %q: %s", part, whole)
		}
	}
}

func TestAnOfferIsMailedAcceptedAndReported(t *testing.T) {
	t.Parallel()
	site, _, server := mailingSite(t)
	d := readyToIssue(site)
	d.set(0, "contact", "Frau Ines Roth")
	d.set(0, "briefing", "From: ines.roth@alpenvelo.example\nCc: luc.favre@alpenvelo.example")
	d.setOn("/send", "language", "de")
	if to := site.get(d.url("/send")).Find("[name=to]").AttrOr("value", ""); to != "ines.roth@alpenvelo.example" {
		t.Errorf("the proposed address is %q", to)
	}
	expectText(t, d.mail("Ines <ines@alpenvelo.example>; luc@alpenvelo.example"), "#answer", "Revision 1 awaits")
	covering := server.Next()
	expectMail(t, covering, "ines@alpenvelo.example luc@alpenvelo.example", "Subject:[Angebot ", "Müller & Co",
		"Reply-To:[ada@firm.example]", "Frau Roth", "unser Angebot „Shop“", "http://offers.example/answer?key=")
	files := slices.Collect(maps.Values(covering.Files))
	if len(files) != 1 || string(files[0]) != site.get(d.url("/revisions/1/pdf")).Body {
		t.Errorf("the mail has %d files, and not the revision's PDF", len(files))
	}
	expectText(t, site.afterMail(d.url("/send")), "#passed", "Sent", "For ines@alpenvelo.example")
	link := site.pathIn(covering.Text)
	if site.stores([]byte(keyOf(link))) {
		t.Error("the database has the link's secret")
	}

	site.answer(site.stranger().get(link), "accept", "remark", "Gerne!")
	expectMail(t, server.Next(), "ada@firm.example", "Alpenvelo has accepted “Shop”", "Ines Roth accepted revision 1",
		"Total: CHF\u00a01,000.00\n", "Gerne!", "http://offers.example"+d.url("/send"))
}

func TestInvitationsAndReviewRequestsAreMailed(t *testing.T) {
	t.Parallel()
	site, _, server := mailingSite(t)
	invited := site.post("/settings/people", url.Values{"name": {"Ben"}, "email": {"ben@firm.example"}, "role": {"lead"}})
	invited.want(t, http.StatusOK, "A link is being mailed to Ben")
	invitation := server.Next()
	expectMail(t, invitation, "ben@firm.example", "Hello Ben", "http://offers.example/join?key=")
	join := func(link string) reply {
		return site.stranger().post("/join", url.Values{"key": {keyOf(link)}, "password": {testPassword}})
	}
	join(site.pathIn(invitation.Text)).want(t, http.StatusOK, "Ben")
	join(invited.Find("#secret").AttrOr("value", "")).want(t, http.StatusNotFound, "expired")

	d := readyToIssue(site)
	site.post(d.url("/review/ask"), url.Values{"reviewer": {"2"}, "text": {"Is the layout enough?"}})
	expectMail(t, server.Next(), "ben@firm.example", "Ada asks you to review “Shop”", "Is the layout enough?",
		"http://offers.example"+d.url("/review"))
}

func TestLinksInMailsDoNotTrustTheHostHeader(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t) // without a public address
	ada := site.signedInAs("Ada", auth.Admin)
	server, d := site.withMail(), readyToIssue(site)
	site.member("Ben", auth.Lead)
	tab := site.get(d.url("/send"))
	expectText(t, tab, "#send", "Links lead to "+site.http.URL)
	if strings.Contains(tab.Text("[name=message]"), "[link]") {
		t.Error("the proposed mail has a link that no customer could open")
	}
	address, err := url.Parse(site.http.URL)
	must(t, err)
	mailed := func(path string, form url.Values) string {
		request := site.request(http.MethodPost, path, form)
		request.Host = "elsewhere.example" // only the header: the request goes to the site
		request.Header.Set("X-Forwarded-Host", request.Host)
		request.AddCookie(ada.client.Jar.Cookies(address)[0])
		site.doWith(&http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}, request)
		text := server.Next().Text
		if !strings.Contains(text, site.http.URL+"/") || strings.Contains(text, "elsewhere") {
			t.Errorf("%s mailed: %s", path, text)
		}
		return text
	}
	mailed("/settings/people", url.Values{"name": {"Cleo"}, "email": {"cleo@firm.example"}, "role": {"lead"}})
	mailed(d.url("/review/ask"), url.Values{"reviewer": {"2"}})
	link := site.pathIn(mailed(d.url("/send"), d.mailForm("ines@alpenvelo.example", "message", "See [link]")))
	form := formOf(site.stranger().get(link), "#order", "name", "Ines Roth")
	form.Set("step", "accept")
	mailed(link, form)
}

func TestAMailThatCannotBeWrittenIssuesNothing(t *testing.T) {
	t.Parallel()
	site, _, server := mailingSite(t)
	d := readyToIssue(site)
	for _, to := range []string{
		"", "Ines", "ines@alpenvelo.example\r\nBcc: other@else.example", strings.Repeat("a@alpenvelo.example,", 11),
	} {
		expectText(t, d.mail(to), "[role=alert]", "Nothing was sent")
	}
	expectText(t, d.mail("ines@alpenvelo.example", "message", " "), "[role=alert]", "needs a text")
	if status := d.stored().Status; status != offer.Draft {
		t.Fatalf("the offer is %s", status)
	}
	d.mail("first@alpenvelo.example", "message", "No link")
	expectMail(t, server.Next(), "first@alpenvelo.example")
	if links := site.afterMail(d.url("/send")).Find("[id^=link-]").Length(); links != 0 {
		t.Errorf("%d links were made for a mail without one", links)
	}
}

func TestAFailedMailIsShownAndSentAgainOnce(t *testing.T) {
	t.Parallel()
	site, ada, server := mailingSite(t)
	cleo, ben := site.member("Cleo", auth.Lead), site.signedInAs("Ben", auth.Lead)
	d := readyToIssue(site)
	d.mail("full@alpenvelo.example")
	failed := site.afterMail(d.url("/send"))
	expectText(t, failed, "#passed", "Not sent", "The mail server did not take it: 452", "The mailbox is full")
	for v, want := range map[*visitor]int{ada: 1, ben: 1, cleo: 0} {
		if got := v.get("/").Find("#unsent-mails li").Length(); got != want {
			t.Errorf("%s is shown %d failed mails", v.Name, got)
		}
	}
	if failed.Find("[id^=link-]").Length() != 0 {
		t.Error("the link of the failed mail is still open")
	}

	ben.submit(failed, "#mail-1 form", "again", "on")
	site.stranger().get(site.pathIn(server.Next().Text)).want(t, http.StatusOK, "Accept the offer")
	cleo.submit(failed, "#mail-1 form", "again", "on").want(t, http.StatusConflict, "dealt with")

	d.mail("silent@alpenvelo.example")
	expectMail(t, server.Next(), "silent@alpenvelo.example")
	unsure := site.afterMail(d.url("/send"))
	expectText(t, unsure, "#mail-2", "Perhaps sent")
	d.step("revise")
	ben.submit(unsure, "#mail-2 form", "again", "on")
	outdated := site.afterMail(d.url("/send"))
	expectText(t, outdated, "#mail-2", "Not sent", "no longer awaits an answer")
	expectText(t, ben.submit(outdated, "#mail-2 form"), "#mail-2", "Dropped")
	if ben.get("/").Find("#unsent-mails").Length() != 0 {
		t.Error("a dropped mail is still on the home page")
	}
}

func TestTheMailPasswordIsNeverShownOrLogged(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	log, server := site.keepLog(), testenv.StartMailServer(t, "starttls")
	const path = "/settings/mail"
	save := func(typed ...string) reply { return site.post(path, formOf(site.get(path), "#mail-server", typed...)) }
	saved := save("host", "127.0.0.1", "port", strconv.Itoa(server.Port), "from", "offers@firm.example",
		"user", testenv.MailUser, "password", testenv.MailPassword)
	saved.want(t, http.StatusOK, "Saved.")
	refused := save("from", "nobody", "password", testenv.MailPassword)
	refused.want(t, http.StatusUnprocessableEntity, "Give one address")
	site.post(path+"/test", url.Values{"to": {"ada@firm.example"}})
	failed := site.afterMail(path)
	failed.want(t, http.StatusOK, "certificate") // which nobody has signed
	for _, text := range []string{saved.Body, refused.Body, failed.Body, site.get("/").Body, log.String()} {
		if strings.Contains(text, testenv.MailPassword) {
			t.Errorf("the password is in: %s", text)
		}
	}
	save("user", "other").want(t, http.StatusUnprocessableEntity, "not used for another server or user")
	save("encryption", "none").want(t, http.StatusUnprocessableEntity, "never sent without encryption")
}

func TestOnlyAButtonThatSendsIsCalledSend(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	site.signedInAs("Ada", auth.Admin)
	site.member("Ben", auth.Lead)
	draft, sent := readyToIssue(site), issued(site)
	sending := func() (labels []string) {
		for _, path := range []string{draft.url("/send"), draft.url("/review"), sent.url("/send"), "/settings/people"} {
			labels = append(labels, site.get(path).texts("button")...)
		}
		return slices.DeleteFunc(labels, func(label string) bool { return !strings.Contains(label, "Send") })
	}
	if got := sending(); len(got) > 0 {
		t.Errorf("without a mail server there are %q", got)
	}
	site.withMail()
	if got := sending(); !slices.Equal(got, []string{"Send revision 1", "Send revision 1"}) {
		t.Errorf("with a mail server there are %q", got)
	}
}

func TestSettingUpMailAndSendingInTheBrowser(t *testing.T) {
	t.Parallel()
	site, server := newSite(t), testenv.StartMailServer(t, "none")
	d, b := pricedDraft(site), site.newBrowser()
	b.open("/settings/mail")
	b.fill("[name=host]", "127.0.0.1")
	b.fill("[name=port]", strconv.Itoa(server.Port))
	evaluate[string](b, element("[name=encryption]")+`.value = "none"`)
	b.fill("[name=from]", "offers@firm.example")
	b.press("Save")
	b.fill("#test-mail input", "ada@firm.example")
	b.press("Send a test mail")
	b.waitFor("#outbox", "Sent")
	expectMail(t, server.Next(), "ada@firm.example", "the mail settings work")
	b.look("mail-settings")

	b.open(d.url("/send"))
	b.press("Read or change the mail")
	b.fill("[name=to]", "full")
	b.press("Send revision 1")
	b.waitFor("[role=alert]", "Nothing was sent")
	if typed := b.value("[name=to]"); typed != "full" {
		t.Errorf("the refused address has become %q", typed)
	}
	b.fill("[name=to]", "full@alpenvelo.example")
	b.look("mail-covering")
	b.press("Send revision 1")
	b.waitFor("#passed", "Not sent")
	b.look("mail-failed")
	b.open("/")
	b.look("mail-home")
	b.press("Send it again")
	b.waitFor("#passed", "Link to revision 1")
	expectMail(t, server.Next(), "full@alpenvelo.example", "/answer?key=")
}
