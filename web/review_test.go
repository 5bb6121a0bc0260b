package web

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"precedent/internal/auth"
)

// reviewTeam is a firm in which Ada has asked Ben to review 10 h at 100: EUR 1,000.00, at a cost of 600.
type reviewTeam struct {
	drafting
	ada, ben *visitor
}

func newReviewTeam(t *testing.T) reviewTeam {
	site := newTeamSite(t)
	team := reviewTeam{drafting{site, 1}, site.member("Ada Admin", auth.Admin), site.member("Ben Lead", auth.Lead)}
	team.setting("/settings", "name", "Real Firm", "terms-en", "Net 30 days")
	team.setting("/settings/rates", "standard-price", "100", "standard-cost", "60")
	team.ada.post("/offers", url.Values{"title": {"Shop"}, "customer": {"Alpenvelo"}})
	team.ada.post(team.url("/jobs"), url.Values{"title": {"Layout"}, "hours": {"10"}})
	team.ada.post(team.url("/field"), url.Values{"field": {"reserve"}, "value": {"none"}})
	team.review(team.ada, "ask", "Is it enough?")
	return team
}

func (r reviewTeam) setting(path string, pairs ...string) {
	r.ada.post(path, settingsForm(r.ada.get(path), pairs...))
}

// review acts on Ben's review.
func (r reviewTeam) review(who *visitor, action, text string) reply {
	return who.post(r.url("/review/"+action), url.Values{"reviewer": {fmt.Sprint(r.ben.ID)}, "text": {text}})
}

func (r reviewTeam) page() reply { return r.ben.get(r.url("/review")) }

// answer has Ben approve on a page if approve is "yes", and else ask for changes.
func (r reviewTeam) answer(page reply, approve, text string) reply {
	form := hiddenFields(page, `[action$="/answer"]`)
	form["approve"], form["text"] = []string{approve}, []string{text}
	return r.ben.post(r.url("/review/answer"), form)
}

func (r reviewTeam) step(step string) {
	r.ada.post(r.url("/send"), url.Values{"step": {step}})
}

func TestEveryRemarkOfAReviewStays(t *testing.T) {
	t.Parallel()
	team := newReviewTeam(t)
	team.answer(team.page(), "", "Layout is too tight")
	expectText(t, team.review(team.ada, "ask", ""), "#reviews", "Waiting", "Is it enough?",
		"Ben Lead: Layout is too tight")
	team.answer(team.page(), "", "Still too tight")
	expectText(t, team.review(team.ada, "ask", ""), "#reviews", "Layout is too tight", "Still too tight")
	expectText(t, team.review(team.ada, "withdraw", ""), "#comments", "Layout is too tight", "Still too tight")
}

func TestARemarkOnAnOfferThatWasSentMeanwhileIsOfferedAsAComment(t *testing.T) {
	t.Parallel()
	team := newReviewTeam(t)
	read := team.page()
	team.step("send")
	refused := team.answer(read, "", "Layout is too tight")
	expectText(t, refused, "[role=alert]", "Revision 1 has been sent")
	expectText(t, refused, "#comment-text", "Layout is too tight")
}

func TestAnApprovalIsOfAnAmountAndAText(t *testing.T) {
	t.Parallel()
	field := func(tab, job, name, value string) func(reviewTeam) {
		return func(r reviewTeam) {
			r.ada.post(r.url(tab+"/field"), url.Values{"job": {job}, "field": {name}, "value": {value}})
		}
	}
	setting := func(path string, pairs ...string) func(reviewTeam) {
		return func(r reviewTeam) { r.setting(path, pairs...) }
	}
	for told, change := range map[string]func(reviewTeam){
		"The total was EUR 1,000.00 and is EUR 1,200.00 now": setting("/settings/rates", "standard-price", "120"),
		"The VAT was 0% and is 19% now":                      setting("/settings", "vat", "19"),
		"The text of the terms has changed":                  setting("/settings", "terms-en", "Cash only"),
		"The reserve was 0 h and is 2 h now":                 field("/price", "0", "reserve-hours", "2"),
		"“Layout” has changed":                               field("", "1", "text", "Ten page types"),
	} {
		t.Run(told, func(t *testing.T) {
			t.Parallel()
			team := newReviewTeam(t)
			read := team.page()
			expectText(t, read, "#offered", "EUR 1,000.00", "Net 30 days")
			expectText(t, team.answer(read, "yes", ""), "#reviews", "Approved", "at EUR 1,000.00")
			change(team)
			expectText(t, team.page(), "#reviews", "Approval void", told)
			expectText(t, team.ada.get(team.url("/send")), "#send-reviews", "Approval void")
			expectText(t, team.ada.get("/"), "#answered-reviews", "Approval void", told)
			for _, approve := range []string{"yes", ""} {
				refused := team.answer(read, approve, "My remark")
				expectText(t, refused, "[role=alert]", "Your answer was not saved", told)
				expectText(t, refused, `[action$="/answer"]`, "My remark")
			}
			team.step("send")
			expectText(t, team.page(), "#reviews", "Approval void")
		})
	}
}

func TestAnApprovalOutlastsWhatIsNotOffered(t *testing.T) {
	t.Parallel()
	team := newReviewTeam(t)
	team.answer(team.page(), "yes", "")
	team.ada.post(team.url("/field"), url.Values{"job": {"1"}, "field": {"note"}, "value": {"Ask Ines"}})
	team.ada.post(team.url("/send/field"), url.Values{"field": {"address"}, "value": {"Seequai 4"}})
	expectText(t, team.review(team.ada, "ask", ""), "[role=alert]", "has approved the offer as it stands")
	team.step("send")
	team.setting("/settings/rates", "standard-price", "120")
	expectText(t, team.page(), "#reviews", "Approved")
	team.step("revise")
	expectText(t, team.page(), "#reviews", "Approval void")
}

func TestAReserveThatHistoryMovesVoidsAnApproval(t *testing.T) {
	t.Parallel()
	team := newReviewTeam(t)
	team.ada.post(team.url("/field"), url.Values{"field": {"reserve"}, "value": {""}, "was": {"none"}})
	team.answer(team.page(), "yes", "")
	team.site.withAgency(300)
	must(t, team.site.app.Snapshots.Refresh(team.site.ctx()))
	expectText(t, team.page(), "#reviews", "Approval void", "The reserve was 0.5 h and is")
}

func TestOnlyTheReviewerTakesBackAnApproval(t *testing.T) {
	t.Parallel()
	team := newReviewTeam(t)
	team.answer(team.page(), "yes", "Fine by me")
	expectText(t, team.ada.get("/"), "#answered-reviews", "Shop", "Approved", "Fine by me")
	approved := hiddenFields(team.ada.get(team.url("/send")), "#send")
	if status := team.review(team.ada, "take-back", "").Status; status != http.StatusForbidden {
		t.Errorf("Ada taking back Ben's approval: %d", status)
	}
	expectText(t, team.review(team.ben, "take-back", ""), "#reviews", "Waiting", "Fine by me")
	expectText(t, team.ben.get("/"), "#waiting-reviews", "Shop", "Is it enough?")
	if text := team.ada.get("/").Text("#answered-reviews") + team.ben.get("/").Text("#answered-reviews"); text != "" {
		t.Errorf("a home page says: %s", text)
	}
	approved.Set("step", "send")
	expectText(t, team.ada.post(team.url("/send"), approved), "[role=alert]", "Ben Lead's approval was removed")
}

func TestAReviewThatCannotBeAnsweredIsMarked(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*site, *visitor) error{
		"deactivated": func(s *site, ben *visitor) error { return s.app.Accounts.Deactivate(s.ctx(), ben.ID) },
		"demoted": func(s *site, ben *visitor) error {
			return s.app.Accounts.Change(s.ctx(), ben.ID, ben.Name, emailOf(ben.Name), auth.Reader)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			team := newReviewTeam(t)
			must(t, leave(team.site, team.ben))
			for path, list := range map[string]string{
				"/": "#answered-reviews", team.url("/review"): "#reviews", team.url("/send"): "#send-reviews",
			} {
				expectText(t, team.ada.get(path), list, "Can no longer answer")
			}
			if text := team.ben.get("/").Text("#waiting-reviews"); text != "" {
				t.Errorf("Ben is still asked: %s", text)
			}
		})
	}
}

func TestReviewingInTheBrowserWhileTheRatesChange(t *testing.T) {
	t.Parallel()
	team := newReviewTeam(t)
	team.ada.post(team.url("/field"), url.Values{"job": {"1"}, "field": {"text"}, "value": {"Three page types"}})
	ada, ben := team.site.newBrowser(), team.site.newBrowser()
	ada.signIn("Ada Admin")
	ben.signIn("Ben Lead")
	ben.click("#waiting-reviews a")
	ben.fill(`[action$="/answer"] textarea`, "Fine by me")
	team.setting("/settings/rates", "standard-price", "50")
	ben.press("Approve")
	ben.waitFor("[role=alert]", "is EUR 500.00 now")
	ben.look("review-stale")
	ben.press("Approve")
	ben.waitFor("#reviews", "approved it at EUR 500.00")
	ben.press("Take back the approval")
	ben.waitFor("#reviews", "Waiting")
	ben.fill(`[action$="/answer"] textarea`, "On second thought, only at this price")
	ben.press("Approve")
	ben.waitFor("#reviews", "Approved")
	team.setting("/settings/rates", "standard-price", "100")
	ada.open("/")
	ada.look("home-reviews")
	ada.click("#answered-reviews a")
	ada.waitFor("#reviews", "Approval void")
	ada.look("review-void")
}
