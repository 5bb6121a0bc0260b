package web

import "testing"

func TestTheCatalogueInABrowser(t *testing.T) {
	b := newSite(t).withAgency(80).newBrowser()
	b.open("/")
	b.press("Catalogue")
	b.waitFor("#services", "Projects")
	b.look("catalogue")
	b.fill("[name=q]", "schulung")
	b.waitUntil(`document.querySelectorAll("#services tbody tr").length < 10`)
	b.click("#services .title-link")
	b.fill("[name=wording]:not([type=radio])", "Einführungstag\r")
	b.waitFor(".wordings", "Einführungstag")
	b.press("Einführungstag")
	b.look("catalogue-service")
	b.press("Split off")
	b.waitFor("h1", "Einführungstag")
	b.fill("[name=text-de]", "Ein Tag bei Ihnen.")
	b.press("Save")
	b.waitFor(".notice", "Saved")
	if got := b.value("[name=text-de]"); got != "Ein Tag bei Ihnen." {
		t.Errorf("the text is %q", got)
	}
}

func TestAQuantityIsTypedInTheJobsRow(t *testing.T) {
	s := historySite(t, relaunches())
	d, b := s.draft("Website", "Content migration", "Schulung", "Zither"), s.newBrowser()
	b.open(d.url("?open=1:1"))
	b.fill("#field-1-quantity", "90\r")
	b.waitFor("#job-1 .precedents", "for your 90 that is")
	b.look("offer-quantity")
	if got := b.value("#field-1-quantity"); got != "90 pages" {
		t.Errorf("the quantity reads %q", got)
	}
}
