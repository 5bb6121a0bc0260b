package briefing_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/briefing"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sample"
	"precedent/internal/search"
	"precedent/internal/service"
)

var today = history.NewDate(2030, 3, 10)

// studio has made twelve each of websites, shops and brochures. Every third website had a newsletter.
func studio() (projects []history.Project) {
	for i := range 36 {
		title := []string{"Website", "Online shop", "Brochure"}[i%3]
		jobs := [][]string{
			{"Site structure", "Page design", "Content migration (40 pages)", "Editor training", "Go-live"},
			{"Shop set-up", "Payment integration", "Product import", "Go-live"},
			{"Copywriting", "Photography", "Layout", "Proofreading"},
		}[i%3]
		if i%9 == 0 {
			jobs = append(jobs, "Newsletter")
		}
		day := history.NewDate(2028, 1, 1) + history.Date(10*i)
		p := history.Project{ID: history.ProjectID(i + 1), Key: fmt.Sprint("P", i), Title: title, Date: day}
		for _, job := range jobs {
			p.Jobs = append(p.Jobs, history.Job{Title: job, Finished: day + 9, Actual: history.HoursOf(10)})
		}
		projects = append(projects, p)
	}
	return projects
}

func readerOf(projects []history.Project, examples ...briefing.Example) *briefing.Reader {
	analyzer := search.NewAnalyzer(nil, nil)
	return briefing.NewReader(service.Learn(projects, analyzer), examples, analyzer)
}

func titlesOf(jobs []briefing.Job, asked bool) (titles []string) {
	for _, job := range jobs {
		if (job.Sentence != nil) == asked {
			titles = append(titles, service.WithQuantity(job.Title, job.Quantity, "en"))
		}
	}
	return titles
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s: %s", what, diff)
	}
}

const enquiry = `We would like a new website. Our 90 pages have to be migrated, and our staff need training.
A newsletter would be nice to have. We also need a tide calendar for the harbour.

We don't need any payment or a product import.

Regards
Ann Lee
Photography and proofreading since 1974`

func TestADraftHasWhatIsAskedAndWhatIsUsual(t *testing.T) {
	reading := readerOf(studio()).Read(enquiry, today)
	expect(t, "asked", titlesOf(reading.Jobs, true), "Content migration (90 pages)", "Editor training", "Newsletter")
	expect(t, "usual", titlesOf(reading.Jobs, false), "Site structure", "Page design", "Go-live")
	expect(t, "ruled out", titlesOf(reading.RuledOut, true), "Payment integration", "Product import")
	for _, job := range reading.Jobs {
		if job.Optional != (job.Title == "Newsletter") {
			t.Errorf("%s is optional: %t", job.Title, job.Optional)
		}
	}
	if len(reading.Requests) != 1 || !strings.Contains(reading.Requests[0].Sentence.Text, "tide calendar") {
		t.Errorf("the requests are %+v", reading.Requests)
	}
	other := func(p *history.Project) bool { return p.Title != "Website" }
	if reading.Title != "Website" || len(reading.Similar) != 10 || slices.ContainsFunc(reading.Similar, other) {
		t.Errorf("%q is like %d projects, which must be ten websites", reading.Title, len(reading.Similar))
	}
}

func TestARequestIsListedEvenWhereItsSentenceGivesAJob(t *testing.T) {
	reader := readerOf(studio())
	for text, want := range map[string]int{
		"We need a website. Please do the proofreading and a harbour fresco.":     1,
		"We need a website. Please do the proofreading and the photography.":      0,
		"We need a website. Please do the proofreading and we will be grateful.":  0,
		"Wir brauchen eine Webseite. Für den Nachtdienst wären Lernvideos schön.": 1,
	} {
		if got := reader.Read(text, today).Requests; len(got) != want {
			t.Errorf("%s: %d requests, want %d", text, len(got), want)
		}
	}
}

func TestGermanAndFrenchFindAnEnglishFirmsJobs(t *testing.T) {
	reader := readerOf(studio())
	for _, text := range []string{
		"Wir brauchen eine neue Webseite und eine Schulung für die Redaktion.",
		"Nous voulons un nouveau site web et une formation pour notre équipe.",
	} {
		expect(t, text, titlesOf(reader.Read(text, today).Jobs, true), "Editor training")
	}
}

func TestAFirmWithoutHistoryStartsFromTheCatalogue(t *testing.T) {
	reading := readerOf(nil).Read("Wir brauchen eine neue Webseite und einen Newsletter.", today)
	asked, usual := titlesOf(reading.Jobs, true), titlesOf(reading.Jobs, false)
	if len(asked) != 1 || !strings.Contains(asked[0], "Newsletter") || len(usual) < 4 || len(reading.Similar) > 0 {
		t.Errorf("got %q and %q", asked, usual)
	}
}

func TestTextAboutNothingDraftsNothing(t *testing.T) {
	reading := readerOf(studio()).Read("Thanks for lunch on Tuesday. The soup was lovely.", today)
	if len(reading.Jobs)+len(reading.Requests)+len(reading.Similar) > 0 || reading.Title+reading.Customer != "" {
		t.Errorf("got %+v", reading)
	}
}

func TestPastBriefingsTeach(t *testing.T) {
	repeat := func(text string, jobs ...briefing.KeptJob) []briefing.Example {
		return slices.Repeat([]briefing.Example{{Briefing: text, Date: today, Jobs: jobs}}, 5)
	}
	const request = "We also need a tide calendar."
	for _, c := range []struct {
		name, text, job string
		examples        []briefing.Example
		learned         bool // or else unlearned
	}{
		{"a request", "Please add a tide calendar.", "Tide widget",
			repeat(request, briefing.KeptJob{Title: "Tide widget", Sentence: request})[:1], true},
		{"a word", "We want a glossy for the fair.", "Photography",
			repeat("We need a glossy.", briefing.KeptJob{Title: "Photography"}), true},
		{"a job that leads remove", "We need a newsletter.", "Newsletter",
			repeat("We need a newsletter.", briefing.KeptJob{Title: "Layout"}), false},
	} {
		drafts := func(examples []briefing.Example) bool {
			return slices.Contains(titlesOf(readerOf(studio(), examples...).Read(c.text, today).Jobs, true), c.job)
		}
		if before, after := drafts(nil), drafts(c.examples); before == c.learned || after != c.learned {
			t.Errorf("%s: %s is drafted: %t before, and %t after", c.name, c.job, before, after)
		}
	}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	const header = "From: =?UTF-8?Q?J=C3=B6rg_Keel?= <j@eichhof.example>\r\nSubject: Logo\r\nMIME-Version: 1.0\r\n"
	const want = "From: Jörg Keel <j@eichhof.example>\nSubject: Logo\n\nEin größeres Logo."
	for name, mail := range map[string]string{
		"Latin-1": "Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable\r\n" +
			"\r\nEin gr=F6=DFeres =\r\nLogo.",
		"only HTML": "Content-Type: text/html; charset=utf-8\r\n\r\n<style>p{}</style><p>Ein gr&ouml;ßeres Logo.</p>",
	} {
		if got, err := briefing.Text([]byte(header+mail), true); err != nil || offer.TidyText(got) != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for _, content := range []string{
		"größer", "\ufeffgrößer", "gr\xf6\xdfer", "\xff\xfeg\x00r\x00\xf6\x00\xdf\x00e\x00r\x00",
	} {
		if got, err := briefing.Text([]byte(content), false); err != nil || got != "größer" {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
	for _, isMail := range []bool{false, true} {
		if got, err := briefing.Text([]byte("%PDF-1.7\x00\x01\x02\x00\x00"), isMail); err == nil {
			t.Errorf("a PDF was read as %q", got)
		}
	}
}

func TestAttachmentsAreNamedButNotRead(t *testing.T) {
	const attachment = "--b\r\nContent-Type: text/plain\r\nContent-Disposition: attachment%s\r\n\r\nA shop.\r\n"
	mail := "From: Ann Lee <ann@oak.example>\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n" +
		"--b\r\nContent-Type: text/plain\r\n\r\nWe need proofreading.\r\n" +
		fmt.Sprintf(attachment, "; filename=photography.txt") + fmt.Sprintf(attachment, "") + "--b--\r\n"
	const want = "From: Ann Lee <ann@oak.example>\nAttachments: photography.txt, a file (not read)\n\nWe need proofreading."
	text, err := briefing.Text([]byte(mail), true)
	if err != nil || offer.TidyText(text) != want {
		t.Fatalf("got %q, %v", text, err)
	}
	expect(t, "asked", titlesOf(readerOf(studio()).Read(text, today).Jobs, true), "Proofreading")
}

// FuzzRead checks that the marks on a page can be laid over any text.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		enquiry, "", ">\n>> a\n> From: x\nTo: y", "From:\n\n--", "1. \n- \n(a) :", "€ k 0 bis 1. Mai. é.", "[1:00] a: ",
	} {
		f.Add(seed)
	}
	reader := readerOf(studio())
	f.Fuzz(func(t *testing.T, text string) {
		text = offer.TidyText(strings.ToValidUTF8(text, ""))
		read := reader.Read(text, today).Text
		spans := slices.Clone(read.Aside)
		for _, sentence := range read.Sentences {
			spans = append(spans, sentence.Span)
		}
		for _, span := range spans {
			if !utf8.ValidString(text[span.Start:span.End]) {
				t.Errorf("%+v cuts a letter in two", span)
			}
		}
	})
}

// BenchmarkRead reads a page, and texts at the limit: ordinary ones, and those with the most of one thing.
func BenchmarkRead(b *testing.B) {
	page := sample.Enquiry(today)
	longest := func(part string) string { return strings.Repeat(part, offer.MaxBriefing/len(part)) }
	body := page[strings.Index(page, "Our site"):strings.Index(page, "Kind regards")]
	for _, projects := range []int{600, 13_000} {
		past := sample.Generate(projects, 1, today)
		b.Run(fmt.Sprintf("projects=%d/learn", projects), func(b *testing.B) {
			for b.Loop() {
				readerOf(past).Read(page, today)
			}
		})
		reader := readerOf(past)
		reader.Read(page, today)
		for _, text := range [][2]string{
			{"page", strings.Repeat(body, 4) + page}, {"longest", longest(body)},
			{"lines", longest("- a logo\n")}, {"clauses", longest("no shop, ")}, {"words", longest("design shop pages ")},
			{"sums", longest("5,000 € by 3 May, ")}, {"names", longest("Oak Teas Ltd. ")},
			{"farewells", longest("Regards\n")}, {"quotes", longest("> a\nb\n")},
		} {
			b.Run(fmt.Sprintf("projects=%d/%s", projects, text[0]), func(b *testing.B) {
				for b.Loop() {
					reader.Read(text[1], today)
				}
			})
		}
	}
}

func TestARefusalIsHeardThoughSimilarProjectsLackTheJob(t *testing.T) {
	t.Parallel()
	reading := readerOf(sample.Generate(600, 1, today)).Read(
		"We need a new website with a fresh design. We don't need a shop. We supply the photos.", today)
	expect(t, "ruled out", slices.Sorted(slices.Values(titlesOf(reading.RuledOut, true))), "Photo shoot", "Shop setup")
}

func TestAStrayWordOfACueRulesNothingOut(t *testing.T) {
	t.Parallel()
	reader := readerOf(sample.Generate(600, 1, today))
	for text, want := range map[string]string{
		"We need a new website. We write the texts ourselves.":            "Copywriting",
		"Wir brauchen eine neue Webseite. Einen Shop brauchen wir nicht.": "Shop setup",
	} {
		expect(t, text, titlesOf(reader.Read(text, today).RuledOut, true), want)
	}
	const french = "Nous souhaitons refaire notre site internet. Les photos sont déjà faites."
	if got := titlesOf(reader.Read(french, today).RuledOut, true); slices.Contains(got, "Screen design") {
		t.Errorf("ruled out are %q", got)
	}
}

func TestASideOrderDoesNotChooseTheSimilarProjects(t *testing.T) {
	t.Parallel()
	reader := readerOf(sample.Generate(600, 1, today))
	for text, want := range map[string]string{
		"We need a new website. We also need a newsletter.":                                   "website",
		"We need a new website, about 40 pages, with a booking form and a newsletter signup.": "website",
		"We need a newsletter. It must match our website.":                                    "newsletter",
	} {
		if got := reader.Read(text, today).Similar[0].Title; !strings.Contains(strings.ToLower(got), want) {
			t.Errorf("%q is most like %q", text, got)
		}
	}
}
