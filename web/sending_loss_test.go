package web

import (
	"strings"
	"testing"

	"precedent/internal/offer"
)

// explain presses a button of the Send tab with a reason and a note.
func (d drafting) explain(page reply, step, reason, note string) reply {
	form := formOf(page, "#answer", "reason", reason, "loss-note", note)
	form.Set("step", step)
	return d.site.post(d.url("/send"), form)
}

func (d drafting) lose(reason, note string) reply {
	return d.explain(d.site.get(d.url("/send")), "lost", reason, note)
}

func TestLosingAnOfferAsksWhy(t *testing.T) {
	t.Parallel()
	d := issued(newSite(t))
	link := d.customerLink()
	expectText(t, d.lose("weather", ""), "[role=alert]", "Choose one of the reasons")
	expectText(t, d.lose("price", strings.Repeat("x", offer.MaxRemark+1)), "[role=alert]", "The note")
	if d.stored().Status != offer.Sent {
		t.Fatal("a refused reason lost the offer")
	}

	first := d.lose("price", "They haggle <always>")
	expectText(t, first, "#loss", "Price too high", "They haggle <always>")
	if page := d.site.stranger().get(link); strings.Contains(page.Body, "haggle") {
		t.Error("the customer sees the note")
	}
	expectText(t, d.explain(first, "explain-loss", "competitor", ""), "#loss", "Went to a competitor")
	expectText(t, d.explain(first, "explain-loss", "timing", ""), "[role=alert]", "Someone has noted why it was lost")

	d.step("reopen")
	if loss := d.stored().Answer.Loss; loss != (offer.Loss{}) {
		t.Errorf("an offer that is open again keeps %v", loss)
	}
	expectText(t, d.lose("", ""), "#answer", "Reason not known", "Say why it was lost")
}

func TestACustomerWhoDeclinesMayGiveAReason(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, c := range []struct {
		step, typed string
		want        offer.LossReason
	}{
		{"decline", "called-off", offer.CalledOff}, {"decline", "", offer.NoReason},
		{"decline", "no-answer", offer.NoReason}, {"accept", "price", offer.NoReason},
	} {
		d := issued(s)
		s.answer(s.stranger().get(d.customerLink()), c.step, "reason", c.typed)
		if o := d.stored(); !o.Decided() || o.Answer.Loss.Reason != c.want {
			t.Errorf("%s with %q: %s for %q", c.step, c.typed, o.Status, o.Answer.Loss.Reason)
		}
	}
}

func TestLosingAnOfferInTheBrowser(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	d, b := issued(s), s.newBrowser()
	b.open(d.url("/send"))
	b.click("#lose summary")
	b.click("[name=reason][value=competitor]")
	b.fill("[name=loss-note]", "They chose a cheaper studio.")
	b.look("lose")
	b.press("Mark as lost")
	b.waitFor("#loss", "Went to a competitor")
	b.look("lost")
}
