package document

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/xuri/excelize/v2"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/testenv"
)

var number = decimal.RequireFromString

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func threeJobs() []offer.Job {
	return []offer.Job{
		{Title: "Concept", Text: "Two directions, worked out for the home page and one product page.", Own: history.HoursOf(14)},
		{Title: "Screen design", Own: history.HoursOf(31.5)},
		{Kind: offer.ThirdParty, Title: "Picture licences", Amount: number("1180.40")},
	}
}

func eightyJobs() (jobs []offer.Job) {
	titles := []string{"Kick-off workshop", "Information architecture", "Wireframes for checkout, search, booking form and the account pages", "Screen design", "Templates", "Content migration", "Testing"}
	for i := range 80 {
		if i%10 == 0 {
			jobs = append(jobs, offer.Job{Kind: offer.Section, Title: fmt.Sprintf("Phase %d", i/10+1)})
		}
		job := offer.Job{Title: fmt.Sprintf("%s #%d#", titles[i%len(titles)], i), Own: history.HoursOf(float64(3 + i*7%23)), Optional: i%27 == 26}
		if i%4 == 1 {
			job.Text = "We agree the scope with you in a short call, work it out in two rounds, and hand over all files."
		}
		if i%13 == 5 {
			job.Kind, job.Amount = offer.FixedPrice, number("2400")
		}
		jobs = append(jobs, job)
	}
	return jobs
}

func sample(jobs []offer.Job, language Language, currency price.Currency) *Offer {
	rates := price.Rates{Standard: price.Rate{Price: decimal.NewNullDecimal(number("165"))}}
	draft := &offer.Offer{Jobs: jobs, Pricing: offer.Pricing{Discount: offer.Discount{Percent: number("5")}}}
	terms := price.Terms{Currency: currency, VAT: number("8.1"), Rounding: number("0.05")}
	return &Offer{
		Reference: "2027-0012", Revision: 2, Language: language,
		Date: history.NewDate(2027, time.March, 1), ValidUntil: history.NewDate(2027, time.March, 31),
		Sender: Sender{Name: "Sample Agency", Address: "Beispielstrasse 12\n8000 Zürich", Details: "hello@agency.example\nAn invented firm", Colour: "#0d6b62"},
		Lead:   "Zoë Belmo", Customer: "Ottermoss Ferries", Contact: "Ines Halva", Address: "Seequai 4\n6000 Luzern",
		Title: "Website relaunch", Introduction: "Thank you for your enquiry. We are pleased to offer you the following.",
		Terms: "Half of the total is due with the order and half on delivery, each within 30 days.\nThe rights of use pass to you on payment in full.",
		Quote: price.Calculate(draft, 6.2, rates.For("", strings.TrimSpace), terms),
	}
}

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// pdfText writes a PDF and reads it back. With DOCUMENTS set to a folder, it keeps the file there.
func pdfText(t *testing.T, name string, o *Offer) string {
	t.Helper()
	file := must(WritePDF(o))
	if folder := os.Getenv("DOCUMENTS"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".pdf"), file, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return testenv.PDFText(t, file)
}

func cells(t *testing.T, o *Offer) []string {
	t.Helper()
	book := must(excelize.OpenReader(bytes.NewReader(must(WriteXLSX(o)))))
	name := book.GetSheetName(0)
	rows := must(book.GetRows(name, excelize.Options{RawCellValue: true}))
	for y, row := range rows {
		for x := range row {
			if formula := must(book.GetCellFormula(name, must(excelize.CoordinatesToCellName(x+1, y+1)))); formula != "" {
				t.Errorf("the workbook holds the formula %q", formula)
			}
		}
	}
	return slices.Concat(rows...)
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in: %.3000s", part, text)
		}
	}
}

// 51.7 h × 165 = 8,530.50, less 5% (426.53), plus 1,180.40, is 9,284.37; 8.1% of that is 752.03.
func TestEachLanguage(t *testing.T) {
	holds(t, pdfText(t, "three-en", sample(threeJobs(), English, "CHF")),
		"2 Screen design 31.50 165.00 5’197.50", "4 Reserve 6.20 1’023.00", "Discount 5% on our own services −426.53",
		"VAT 8.1% 752.03", "Total CHF 10’036.40", "Valid until 31 March 2027", "Revision 2", "Page 1 of 1")
	holds(t, pdfText(t, "three-de", sample(threeJobs(), German, "EUR")),
		"31,50 165,00 5.197,50", "MwSt. 8,1 % 752,03", "Gesamtbetrag EUR 10.036,40", "1. März 2027", "Seite 1 von 1")
	holds(t, pdfText(t, "three-fr", sample(threeJobs(), French, "EUR")),
		"Montant HT 9 284,37", "Total EUR 10 036,40", "1er mars 2027", "Page 1 sur 1")
	holds(t, strings.Join(cells(t, sample(threeJobs(), German, "EUR")), "|"),
		"2|Screen design|31.5|165|5197.5", "Gesamtbetrag EUR|||10036.4")
}

func TestEightyJobsAreEachPrintedOnce(t *testing.T) {
	for _, language := range Languages {
		o := sample(eightyJobs(), language, "CHF")
		o.Logo = must(ReadLogo(picture(t, 900, 240)))
		text := pdfText(t, "eighty-"+string(language), o)
		for i := range 80 {
			if count := strings.Count(text, fmt.Sprintf("#%d#", i)); count != 1 {
				t.Errorf("job %d is printed %d times in %s", i, count, language.Name())
			}
		}
		if total, option := strings.Index(text, wordings[language].total+" CHF"), strings.Index(text, "#26#"); total < 0 || option < total {
			t.Error("an option stands before the total")
		}
	}
}

func TestHiddenHoursAreInNeitherFile(t *testing.T) {
	o := sample(threeJobs(), English, "CHF")
	o.HideHours = true
	for _, text := range []string{pdfText(t, "hidden", o), strings.Join(cells(t, o), "|")} {
		holds(t, text, "197.5")
		for _, hidden := range []string{"Hours", "Rate", "31.5", "165", "6.2"} {
			if strings.Contains(text, hidden) {
				t.Errorf("%q shows in: %s", hidden, text)
			}
		}
	}
}

func withEveryText(text string) *Offer {
	o := sample([]offer.Job{
		{Kind: offer.Section, Title: text, Text: text},
		{Title: text, Text: text, Own: history.HoursOf(offer.MaxHours)},
		{Title: text, Own: history.HoursOf(1), Optional: true},
	}, French, "EUR")
	o.Sender = Sender{Name: text, Address: text, Details: text, Colour: "#ffe600"}
	o.Lead, o.Customer, o.Contact, o.Address, o.Title, o.Introduction, o.Terms = text, text, text, text, text, text, text
	return o
}

func TestAnyCharacterLeavesTheFilesIntact(t *testing.T) {
	const typed = "Łódź Ελλάδα Москва Việt 東京 서울 ✓ (a\\b) 🚀 𝐁old\x00\u202e \xff שלום 12 עולם / السلام عليكم"
	o := withEveryText(typed)
	holds(t, pdfText(t, "scripts", o), "Łódź", "Ελλάδα", "Москва", "Việt", "東京", "서울", "✓", `(a\b)`, "□", "Bold", "Total EUR")
	if got := string(Unprintable(o)); got != "🚀" {
		t.Errorf("unprintable: %q", got)
	}

	if got := string(Unprintable(withEveryText("Հայ ქარ ひらがな กक"))); got != "กक" {
		t.Errorf("unprintable: %q", got)
	}

	var everything strings.Builder
	for char := rune(0); char < 0x20000; char += 37 {
		everything.WriteRune(char)
	}
	o = sample(threeJobs(), English, "CHF")
	o.Terms = everything.String()
	holds(t, pdfText(t, "everything", o), "Total CHF 10’036.40", "Signature")
	cells(t, o)
}

func TestLongNamesAreWrappedAndKept(t *testing.T) {
	long := strings.Repeat("Donaudampfschifffahrtsgesellschaft ", 3) + strings.Repeat("W", 50) + " end"
	if text := pdfText(t, "long", withEveryText(long)); strings.Count(text, "end") < 14 {
		t.Errorf("a name was cut off in: %s", text)
	}
	pdfText(t, "blank", withEveryText(" \n\u200b\n "))
	o := sample(slices.Repeat([]offer.Job{{Text: strings.Repeat("a\n", 2500)}}, 70), English, "CHF")
	if _, err := WritePDF(o); fault.KindOf(err) != fault.TooLarge || !strings.Contains(err.Error(), "2,500 pages") {
		t.Errorf("got %v for an endless document", err)
	}
}

func TestRightToLeft(t *testing.T) {
	for typed, want := range map[string]string{
		"For אבג 120 דה Ltd": "For הד 120 גבא Ltd",
		"سلام":               "\ufee1\ufefc\ufeb3", // isolated meem, final lam-alef, initial seen
		"بيت":                "\ufe96\ufef4\ufe91", // final, medial, initial
	} {
		if got := visualOrder(joinArabic(typed)); got != want {
			t.Errorf("%q: got %+q, want %+q", typed, got, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	for _, typed := range []string{`=HYPERLINK("x","y")`, "+1", "@SUM(A1)", "007", "<b>&amp;", "_x0041_ 🚀"} {
		o := withEveryText(typed)
		if count := len(slices.DeleteFunc(cells(t, o), func(cell string) bool { return cell != typed })); count < 12 {
			t.Errorf("%q is in only %d cells", typed, count)
		}
	}
	o := withEveryText("../a\r\nb: \"c\"\u202e.")
	if got := o.FileName(PDF); got != "Offre 2027-0012-2 .. a b c.pdf" {
		t.Errorf("got %q", got)
	}
}

func picture(t *testing.T, width, height int) []byte {
	drawn := image.NewNRGBA64(image.Rect(0, 0, width, height))
	for i := range width * height {
		if x := i % width; x%height < height*4/5 {
			drawn.Set(x, i/width, color.NRGBA{13, 107, 98, uint8(255 - x*200/width)})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, drawn); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestLogos(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 3000, 1)), nil); err != nil {
		t.Fatal(err)
	}
	for _, file := range [][]byte{picture(t, 50, 500), photo.Bytes()} {
		o := sample(threeJobs(), English, "CHF")
		o.Logo = must(ReadLogo(file))
		if !bytes.Contains(must(WritePDF(o)), []byte("/Subtype /Image")) {
			t.Error("the PDF has no picture")
		}
	}
	for _, file := range [][]byte{nil, []byte("<svg/>"), picture(t, 50, 50)[:60]} {
		if _, err := ReadLogo(file); fault.KindOf(err) != fault.Invalid {
			t.Errorf("%.10q gave %v", file, err)
		}
	}
	if _, err := ReadLogo([]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")); fault.KindOf(err) != fault.TooLarge {
		t.Errorf("a huge picture gave %v", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, jobs := range [][]offer.Job{threeJobs(), eightyJobs()} {
		for _, format := range []Format{PDF, XLSX} {
			o := sample(jobs, English, "CHF")
			b.Run(fmt.Sprintf("%s/%d lines", format, len(jobs)), func(b *testing.B) {
				for b.Loop() {
					must(Write(o, format))
				}
			})
		}
	}
}
