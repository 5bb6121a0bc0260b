package document

import (
	"testing"

	"precedent/internal/testenv"
)

// The figures are those of TestEachLanguage.
func TestLibreOfficeShowsTheOffer(t *testing.T) {
	o := sample(threeJobs(), English, "CHF")
	o.Title, o.Introduction = "=1+1", "Łódź 東京 <b> & a_x000D_b"
	shown := testenv.LibreOffice(t, "offer.xlsx", must(WriteXLSX(o)), testenv.ShownAsCSV)
	holds(t, string(shown), "|=1+1|", "|Łódź 東京 <b> & a_x000D_b|", "|8000 Zürich|",
		"2|Screen design|31.50|165.00|5,197.50", "|-426.53", "|752.03", "Total CHF|||10,036.40")
}
