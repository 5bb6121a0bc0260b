package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"precedent/internal/app"
	"precedent/internal/auth"
	"precedent/internal/offer"
)

func TestAnOrderIsRecordedWithItsRevisionChoiceAmountAndTime(t *testing.T) {
	t.Parallel()
	now := time.Date(2027, 3, 4, 10, 30, 0, 0, time.Local)
	site := newSiteWith(t, app.Config{Demo: true, Now: func() time.Time { return now }})
	d := choosable(site)
	d.step("send")
	d.step("revise")
	d.step("send")
	link := d.customerLink()
	opened := site.stranger().get(link)
	expectText(t, opened, "#sum", "CHF 28’538.40") // 26,400 × 1.081

	// Without a script, a changed choice comes back with its total first.
	checked := site.answer(opened, "accept", "variant", "1")
	checked.want(t, http.StatusConflict, "Nothing has been ordered yet")
	expectText(t, checked, "#sum", "CHF 26’754.75") // 24,750 × 1.081

	receipt := site.answer(site.stranger().get(link+"&variant=1&option=5"), "accept", "remark", "Start in May, please.")
	// (24,750 + 20 h × 150) × 1.081
	expectText(t, receipt, "#reply", "Ines Roth accepted this offer on 4 March 2027 at 10:30", "Basic", "Blog", "CHF 29’997.75")
	expectText(t, receipt, "#remark", "Start in May, please.")
	replies, err := site.app.Sales.UnseenReplies(auth.WithActor(site.ctx(), auth.Actor{Name: "Demo Guest"}))
	must(t, err)
	r := replies[0]
	got := fmt.Sprintln(r.Revision, r.Accepted, r.Name, r.Variant, r.Options, r.Currency, r.Net, r.Total, r.At.Equal(now))
	if want := "2 true Ines Roth Basic [Blog] CHF 27750 29997.75 true\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	tab := site.get(d.url("/send"))
	expectText(t, tab, "#answer", "Revision 2 was won", "CHF 29,997.75", "The customer chose “Basic”")
	expectText(t, tab, "#replies", "Ines Roth accepted revision 2", "with Blog", "Start in May, please.")
	expectText(t, site.get(d.url("/changes")), "main", "Ines Roth (customer)", "Accepted revision 2 for CHF 29,997.75")
	if slices.ContainsFunc(d.stored().Jobs, func(j offer.Job) bool { return j.Title == "Photos" }) {
		t.Error("the won offer has a job of the other variant")
	}
}

func TestTheFormSaysThatOptionsAreDiscounted(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := choosable(site)
	d.setOn("/price", "discount", "5%")
	d.step("send")
	expectText(t, site.stranger().get(d.customerLink()), "#options", "get the same discount")
}

func TestABadAnswerIsRefusedAndKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := choosable(site)
	d.step("send")
	page := site.stranger().get(d.customerLink())
	nameless := site.answer(page, "decline", "name", " ", "remark", "Too dear")
	nameless.want(t, http.StatusUnprocessableEntity, "Please enter your name")
	expectText(t, nameless, "[name=remark]", "Too dear")
	site.answer(page, "accept", "remark", strings.Repeat("é", 2001)).want(t, http.StatusRequestEntityTooLarge, "shorten")
	site.answer(page, "accept", "seal", "").want(t, http.StatusConflict, "Nothing has been ordered")
	site.answer(page, "accept", "variant", "3").want(t, http.StatusUnprocessableEntity, "")
	site.answer(page, "").want(t, http.StatusUnprocessableEntity, "")
	if status := d.stored().Status; status != offer.Sent {
		t.Errorf("the offer is %s", status)
	}
}

func TestOfAnswersGivenAtOnceOneCounts(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := issued(site)
	page := site.stranger().get(d.customerLink())
	var customers sync.WaitGroup
	receipts := make([]string, 6)
	for i := range receipts {
		customers.Go(func() {
			receipts[i] = site.answer(page, []string{"accept", "decline"}[i%2], "name", fmt.Sprint("Person ", i)).Text("#reply")
		})
	}
	customers.Wait()
	if len(slices.Compact(receipts)) != 1 || site.get(d.url("/send")).Find("#replies li").Length() != 1 {
		t.Errorf("the customers were told %q", receipts)
	}
}

func TestWhatTheLeadHasRecordedCannotBeOverturned(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := issued(site)
	page := site.stranger().get(d.customerLink())
	d.step("won")
	site.answer(page, "decline").want(t, http.StatusOK, "can no longer be answered here")
	if status := d.stored().Status; status != offer.Won {
		t.Errorf("the offer is %s", status)
	}
}

func TestAnAnswerStaysOnTheHomePageUntilItsLeadHasSeenIt(t *testing.T) {
	t.Parallel()
	site := newTeamSite(t)
	ada := site.signedInAs("Ada", auth.Admin)
	d := readyToIssue(site)
	d.set(0, "lead", "ada")
	d.step("send")
	ben, cleo := site.signedInAs("Ben", auth.Lead), site.member("Cleo", auth.Admin)
	page := site.stranger().get(d.customerLink()) // Ben's link to Ada's offer
	const reason = "<b>Too dear</b> for us"
	site.answer(page, "decline", "remark", reason).want(t, http.StatusOK, "Ines Roth declined this offer")
	told := func(v *visitor) bool { return v.get("/").Find("#unseen-replies").Length() > 0 }
	expectText(t, ada.get("/"), "#unseen-replies", "Shop", "Lost", "Ines Roth declined revision 1", reason)
	ben.submit(ben.get("/"), "#unseen-replies form")
	if !told(ada) || told(ben) || told(cleo) || d.stored().Status != offer.Lost {
		t.Errorf("told are Ada %t, Ben %t, Cleo %t, of a %s offer", told(ada), told(ben), told(cleo), d.stored().Status)
	}

	expectText(t, d.step("reopen"), "#replies", "Taken back", reason)
	if told(ada) {
		t.Error("an answer that was taken back is still news")
	}
	site.answer(page, "accept")
	expectText(t, ben.get("/"), "#unseen-replies", "Won", "accepted revision 1", "CHF 1,000.00")
}
