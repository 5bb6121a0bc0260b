package web

import (
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"precedent/internal/offer"
)

func TestWhatIsSentHoldsNothingInternal(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t).withAgency(300))
	d.site.saveSettings("/settings/rates", "standard-cost", "77.77", "customer-name", "Rival Ltd", "customer-price", "88.88")
	d.set(0, "briefing", "They are desperate")
	d.set(1, "note", "Padded for the boss")
	d.set(1, "text", "Three page types")
	d.set(1, "own", "13.37")
	d.set(1, "planned", "16")
	d.setOn("/price", "budget", "98765")
	secrets := []string{"desperate", "Padded", "13.37", "77.77", "88.88", "Rival", "98765", "98’765", "8 times in 10", "margin"}
	advised := d.advised()
	if len(advised.Advice.Similar) == 0 {
		t.Fatal("no past project stands behind the offer")
	}
	for _, project := range advised.Snapshot.Projects {
		secrets = append(secrets, project.Customer)
	}
	preview := d.files("/preview")
	d.step("send")
	for i, text := range append(preview, d.files("/revisions/1")...) {
		if !strings.Contains(text, "Three page types") || !strings.Contains(text, "Alpenvelo") || strings.Contains(text, "Draft") != (i < 2) {
			t.Errorf("file %d says: %s", i, text)
		}
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				t.Errorf("file %d holds %q", i, secret)
			}
		}
	}
}

func TestARevisionOutlastsEveryLaterChange(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	d.step("send")
	sent := site.get(d.url("/revisions/1/pdf")).Body + site.get(d.url("/revisions/1/xlsx")).Body
	if answer := d.try("/price/field", "field", "discount", "value", "5%"); answer.Status != http.StatusConflict {
		t.Errorf("a sent offer took a discount: %d", answer.Status)
	}
	site.saveSettings("/settings/rates", "standard-price", "200")
	site.saveSettings("/settings", "name", "Renamed Agency", "vat", "0")
	expectText(t, site.get(d.url("/price")), "#sum-total", "5,026.65")

	d.step("revise")
	d.set(1, "own", "12")
	expectText(t, d.step("reopen"), "[role=alert]", "has been edited")
	expectText(t, site.get(d.url("/revisions?from=1&to=0")), "main", "Hours: 10 → 12", "+330.00", "Rate: 150.00 → 200.00", "Renamed Agency")
	expectText(t, d.step("send"), "#answer", "Revision 2", "CHF 5,980.00")
	expectText(t, site.get(d.url("/revisions?from=1&to=2")), "tfoot", "+953.35")

	site.restart(func() {})
	if site.get(d.url("/revisions/1/pdf")).Body+site.get(d.url("/revisions/1/xlsx")).Body != sent {
		t.Error("revision 1 has changed")
	}
	for _, path := range []string{"/revisions/3/pdf", "/revisions/1/doc", "/revisions?from=1&to=0", "/preview/pdf"} {
		if status := site.get(d.url(path)).Status; status != http.StatusNotFound {
			t.Errorf("%s: %d", path, status)
		}
	}
}

func TestOnlyWhatWasSeenIsSentAndOnlyOnce(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	form := func(page reply) url.Values {
		return url.Values{"step": {"send"}, "seen": {page.Find("[name=seen]").AttrOr("value", "none")}}
	}
	stale := form(d.site.get(d.url("/send")))
	d.site.saveSettings("/settings/rates", "standard-price", "1")
	refused := d.site.post(d.url("/send"), stale)
	expectText(t, refused, "[role=alert]", "Nothing was sent")
	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() { d.site.post(d.url("/send"), form(refused)) })
	}
	clicks.Wait()
	if count := d.site.get(d.url("/send")).Find("#revisions li").Length(); count != 1 {
		t.Errorf("%d revisions", count)
	}
}

func TestWonAndLostCanBeTakenBack(t *testing.T) {
	t.Parallel()
	d := pricedDraft(newSite(t))
	expectText(t, d.step("won"), "[role=alert]", "no such revision has been sent")
	d.step("send")
	d.site.saveSettings("/settings/rates", "standard-price", "999")
	expectText(t, d.step("won", "1"), "[role=alert]", "options are different")
	expectText(t, d.step("won", "3"), "#answer", "was won", "CHF 5,250.00 before VAT") // the option as it was quoted
	if o := d.stored(); o.Status != offer.Won || o.PlannedTotal() != 34 {
		t.Errorf("%s with %v h", o.Status, o.PlannedTotal())
	}
	expectText(t, d.step("lost"), "[role=alert]", "is won now")
	expectText(t, d.step("reopen"), "#answer", "awaits", "CHF 4,650.00 before VAT")
	expectText(t, d.step("lost"), "#answer", "was lost")
	d.step("reopen")
	d.step("revise")
	expectText(t, d.step("reopen"), "#answer", "Revision 1 awaits")
}

func TestTheLetterFollowsItsLanguageAndRemembersTheCustomer(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	d := pricedDraft(site)
	d.setOn("/send", "address", "Seequai 4\r\n6000 Luzern")
	d.setOn("/send", "introduction", "Liebe Ines")
	expectText(t, d.setOn("/send", "language", "de"), "#sending-main", "Liebe Ines", "innert 30 Tagen")
	for field, value := range map[string]string{"language": "xx", "valid-days": "9999", "terms": strings.Repeat("a", 20_001), "other": ""} {
		if status := d.try("/send/field", "field", field, "value", value).Status; status < 400 || status == http.StatusConflict {
			t.Errorf("%s: %d", field, status)
		}
	}
	d.step("send")

	next := site.get(pricedDraft(site).url("/send"))
	expectText(t, next, "#letter", "Seequai 4", "Vielen Dank")
	other := drafting{site, 3}
	site.post("/offers", url.Values{"copy": {"1"}, "title": {"Copy"}, "customer": {"Bolt"}})
	other.set(0, "customer", "Bolt")
	if text := other.files("/preview")[0]; strings.Contains(text, "Seequai") || strings.Contains(text, "Liebe Ines") {
		t.Errorf("a copy for another customer says: %s", text)
	}
}

func TestTypedMarkupStaysTextWhenPricedAndSent(t *testing.T) {
	t.Parallel()
	const typed = `=1+1 <script>"x"; 東京 🚀`
	d := pricedDraft(newSite(t))
	d.set(0, "title", typed)
	d.set(1, "title", typed)
	expectText(t, d.setOn("/send", "terms", typed), "#send", "prints a box", "🚀")
	d.step("send")
	d.step("revise")
	d.set(1, "text", typed)
	for _, path := range []string{"/price", "/send", "/revisions?from=1&to=0"} {
		page := d.site.get(d.url(path))
		if expectText(t, page, "main", typed); page.Find("main script").Length() > 0 {
			t.Errorf("%s has a script", path)
		}
	}
	_, parameters, err := mime.ParseMediaType(d.site.get(d.url("/revisions/1/xlsx")).Header.Get("Content-Disposition"))
	if must(t, err); !strings.HasSuffix(parameters["filename"], "-0001-1 =1+1 script x ; 東京 🚀.xlsx") {
		t.Errorf("saved as %q", parameters["filename"])
	}
	if files := d.files("/revisions/1"); !strings.Contains(files[0], `=1+1 <script>"x"; 東京 □`) || strings.Contains(files[1], "<f>") {
		t.Errorf("the files say: %s", files)
	}
}
