package web

import (
	"archive/zip"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"precedent/internal/testenv"
)

// pricedDraft is an offer to the demo's rates: 10 h of design at 165, 20 h at the standard 150, and an option of 4 h.
// It has no reserve.
func pricedDraft(s *site) drafting {
	s.tb.Helper()
	d := s.draft("Shop", "Layout\tDesign\t10", "Checkout\tOther\t20", "Blog\tOther\t4")
	d.set(3, "optional", "on")
	d.set(0, "reserve", "none")
	d.set(0, "customer", "Alpenvelo")
	return d
}

// setOn saves a field of the Price or Send tab from a page that is up to date.
func (d drafting) setOn(tab, field, value string) reply {
	d.site.tb.Helper()
	was := d.site.get(d.url(tab)).Find("#field-0-"+field).AttrOr("data-saved", "")
	return d.do(tab+"/field", "field", field, "value", value, "was", was)
}

// step presses a button of the Send tab, on a page that is up to date.
func (d drafting) step(step string, options ...string) reply {
	return d.stepFrom(d.site.get(d.url("/send")), step, options...)
}

// stepFrom presses a button of the Send tab on a page that was opened earlier.
func (d drafting) stepFrom(page reply, step string, options ...string) reply {
	form := hiddenFields(page, "#send, #answer")
	form["step"], form["option"] = []string{step}, options
	return d.site.post(d.url("/send"), form)
}

// win marks a revision as won from the list of those that were sent.
func (d drafting) win(revision string, options ...string) reply {
	form := hiddenFields(d.site.get(d.url("/send")), "#order-"+revision)
	form["step"], form["option"] = []string{"won"}, options
	return d.site.post(d.url("/send"), form)
}

// hiddenFields returns what the forms that a selector matches submit besides what is typed.
func hiddenFields(page reply, selector string) url.Values {
	form := url.Values{}
	for _, field := range page.Find(selector).Find("[type=hidden]").EachIter() {
		form.Set(field.AttrOr("name", ""), field.AttrOr("value", ""))
	}
	return form
}

// files returns a pair of downloads as text: the PDF's, and all of the workbook's parts.
func (d drafting) files(path string) []string {
	tb := d.site.tb
	tb.Helper()
	book := d.site.get(d.url(path + "/xlsx")).Body
	archive, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	must(tb, err)
	var parts strings.Builder
	for _, part := range archive.File {
		content, err := part.Open()
		must(tb, err)
		_, err = io.Copy(&parts, content)
		must(tb, err)
	}
	return []string{testenv.PDFText(tb, []byte(d.site.get(d.url(path+"/pdf")).Body)), parts.String()}
}

// settingsForm is formOf for a page of settings.
func settingsForm(page reply, pairs ...string) url.Values { return formOf(page, "main form", pairs...) }

// formOf returns what a form would submit, with the first field of each name in pairs typed over.
func formOf(page reply, selector string, pairs ...string) url.Values {
	form := url.Values{}
	const sent = "input:not([type=file], [type=checkbox], [type=radio]), input[checked], textarea, select"
	page.Find(selector).Find(sent).Each(func(_ int, field *goquery.Selection) {
		value := field.AttrOr("value", field.Text())
		if field.Is("select") {
			value = field.Find("[selected]").AttrOr("value", "")
		}
		form.Add(field.AttrOr("name", ""), value)
	})
	for i := 0; i < len(pairs); i += 2 {
		form[pairs[i]][0] = pairs[i+1]
	}
	return form
}

func (s *site) saveSettings(path string, pairs ...string) {
	s.tb.Helper()
	if answer := s.post(path, settingsForm(s.get(path), pairs...)); answer.Status != http.StatusOK {
		s.tb.Fatalf("saving %s: %d %s", path, answer.Status, answer.Text("[role=alert]"))
	}
}

func expectText(tb testing.TB, page reply, selector string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if text := page.Text(selector); !strings.Contains(text, part) {
			tb.Errorf("%s lacks %q (status %d): %s", selector, part, page.Status, text)
		}
	}
}
