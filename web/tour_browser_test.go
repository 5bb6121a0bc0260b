package web

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"precedent/internal/app"
	"precedent/internal/history"
)

var (
	tourPictures = flag.Bool("tour-pictures", false, "write the pictures of docs/tour.md")
	tourDay      = flag.String("tour-day", "2027-01-05", "the day on which the tour's demo is started")
)

const (
	tourPage         = "../docs/tour.md"
	mostPictureBytes = 150_000
)

// tour is a browser that follows docs/tour.md.
type tour struct {
	*browser
	steps []string // the text of each numbered section that is still to come
	seen  string   // what the pages have shown in this step, and the pictures that were taken
}

// step walks the next section, and must end on a loaded page. What the section prints in bold must have been on a
// page, and its pictures must have been taken.
func (t *tour) step(walk func()) {
	t.site.tb.Helper()
	text := strings.Join(strings.Fields(t.steps[0]), " ")
	t.steps, t.seen = t.steps[1:], ""
	walk()
	t.read()
	for _, named := range regexp.MustCompile(`\*\*(.+?)\*\*|\((tour/.+?)\)`).FindAllStringSubmatch(text, -1) {
		if name := named[1] + named[2]; !strings.Contains(t.seen, name) {
			t.site.tb.Errorf("the step %.30q names %q, which did not appear", text, name)
		}
	}
}

func (t *tour) read() {
	t.seen += t.text("body") + evaluate[string](t.browser, `[...document.querySelectorAll("input")].map(e => e.value).join()`)
}

func (t *tour) press(text string) {
	t.site.tb.Helper()
	t.read()
	t.browser.press(text)
}

// picture takes the window, with what the selector matches at its top.
func (t *tour) picture(name, selector string) {
	t.site.tb.Helper()
	file := "tour/" + name + ".png"
	t.read()
	t.seen += file
	if !*tourPictures {
		return
	}
	act(t.browser, "move the mouse away", chromedp.MouseEvent("mouseMoved", 0, 0))
	evaluate[bool](t.browser, `document.activeElement.blur(), `+element(selector)+`.scrollIntoView(), true`)
	t.waitUntil(`document.getAnimations().length === 0`)
	screenshot, err := png.Decode(bytes.NewReader(act(t.browser, "take "+file, chromedp.CaptureScreenshot())))
	must(t.site.tb, err)
	var encoded bytes.Buffer
	must(t.site.tb, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, inCommonestColours(screenshot)))
	if encoded.Len() > mostPictureBytes {
		t.site.tb.Errorf("%s has %d bytes", file, encoded.Len())
	}
	must(t.site.tb, os.WriteFile(filepath.Join(filepath.Dir(tourPage), file), encoded.Bytes(), 0o600))
}

// inCommonestColours redraws a picture in 256 of its colours, which makes its file less than half as large.
func inCommonestColours(picture image.Image) *image.Paletted {
	var colours color.Palette
	counts, bounds := map[color.Color]int{}, picture.Bounds()
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			colour := picture.At(x, y)
			if counts[colour]++; counts[colour] == 1 {
				colours = append(colours, colour)
			}
		}
	}
	slices.SortStableFunc(colours, func(a, b color.Color) int { return counts[b] - counts[a] })
	paletted := image.NewPaletted(bounds, colours[:min(len(colours), 256)])
	draw.Draw(paletted, bounds, picture, bounds.Min, draw.Src)
	return paletted
}

// job returns the selector of the job with this title.
func (t *tour) job(title string) string {
	return fmt.Sprintf(`.job:has(.job-title[data-saved=%q])`, title)
}

func (t *tour) expect(selector string, texts ...string) {
	t.site.tb.Helper()
	for _, text := range texts {
		t.waitFor(selector, text)
	}
}

func startTour(t *testing.T) *tour {
	page, err := os.ReadFile(tourPage)
	must(t, err)
	day, err := time.Parse(time.DateOnly, *tourDay)
	must(t, err)
	// The invented history depends on the day, so the clock stands still.
	s := newSiteWith(t, app.Config{Demo: true, Now: func() time.Time { return day.Add(10 * time.Hour) }})
	must(t, s.app.SeedDemo(s.ctx()))
	b := s.newBrowser()
	act(b, "resize", chromedp.EmulateViewport(1280, 800))
	return &tour{browser: b, steps: regexp.MustCompile(`(?m)^## \d+\. `).Split(string(page), -1)[1:]}
}

func TestTheTourOfTheDemoGoesAsTheManualSays(t *testing.T) {
	t.Parallel()
	b := startTour(t)
	b.step(func() {
		b.open("/")
		b.expect("#unseen-replies", "accepted")
		b.expect("#waiting-reviews", "asked")
		b.picture("home", "body")
	})
	b.step(func() {
		b.press("Draft an offer from the mail")
		b.waitUntil(element("[name=budget]") + `?.value === "48000"`)
		b.expect("#first-draft", "Content migration (70 pages) Our 70 pages", "Shop setup We don't need a shop")
		deadline := history.DateOf(b.site.app.Config.Now()) + 150
		if got := b.value("[name=customer]") + " " + b.value("[name=deadline]"); got != "Heronsgate Sailing School Ltd "+deadline.String() {
			t.Errorf("the customer and the deadline are %q", got)
		}
		b.picture("draft", "h1")
		b.press("Draft the offer")
		b.expect("#jobs", "Not asked for")
	})
	b.step(func() {
		b.expect("#total", "reserve", "chance of taking longer than offered", "8 times in 10")
		b.picture("jobs", "body")
		design := b.job("Screen design")
		b.click(design + " .job-open")
		b.expect(design, "times the size of that one")
		b.picture("precedents", design)
		b.click(design + " .job-open")
		b.waitUntil(element(design + " .job-open[aria-expanded=false]"))
	})
	b.step(func() {
		b.click(b.job("Front-end development") + " .job-remarks button")
		b.expect("#likely", "Front-end development", "similar projects")
		b.press("Undo")
		b.waitUntil(element(b.job("Front-end development")))
		b.expect("#requests", "tide calendar")
		b.read()
		b.fill("#requests input:not([type=hidden])", "Tide calendar"+kb.Enter)
		calendar := b.job("Tide calendar")
		b.waitUntil(element(calendar) + " && !" + element(calendar+" [data-accept]"))
		b.fill(calendar+" .job-own", "16"+kb.Enter)
		b.waitUntil(element(calendar + " [data-accept]"))
		b.press("Accept")
		b.waitUntil("!" + element("#jobs [data-accept]"))
		b.saved()
	})
	b.step(func() {
		b.press("Price")
		b.expect("#price-main", "At the customer's budget")
		b.press("Make three variants")
		b.expect("#variants-net", "CHF")
		b.picture("variants", "body")
		b.expect("#variants-budget td", "under")
		has := func(job, variant string) bool {
			return evaluate[bool](b.browser, element(fmt.Sprintf(`[aria-label="“%s” in “%s”"]`, job, variant))+".checked")
		}
		if !has("Screen design", "Basic") || !has("Tide calendar", "Basic") ||
			has("Newsletter template", "Standard") || !has("Newsletter template", "Complete") {
			t.Errorf("the variants are: %s", b.text("#variants"))
		}
	})
	b.step(func() {
		b.press("Send")
		b.expect("main", "Introduction", "Timeline", "Terms")
		b.press("Issue revision 1")
		b.expect("main", "Download the PDF")
		b.press("Make a link")
		link := b.value(".secret input")
		b.open(b.site.pathIn(link))
		b.expect("#paper", "Basic", "Standard", "Complete", "Tide calendar")
		b.picture("answer", "body")
		if found := regexp.MustCompile(`(?i)margin|8 times in 10|precedent`).FindString(b.text("body")); found != "" {
			t.Errorf("the customer reads %q", found)
		}
		b.click("#variant-1")
		b.fill("[name=name]", "Ida Wrenfield")
		b.press("Accept the offer")
		b.waitUntil("!" + element("#order"))
		b.open("/")
		b.expect("#unseen-replies", "Ida Wrenfield accepted revision 1", "Basic")
	})
	b.step(func() {
		b.read()
		b.click("#at-risk a")
		b.waitUntil(`/^Heading .* over budget$/.test(` + element("#forecast-title") + `?.innerText)`)
		b.waitUntil(element("#actual-jobs [type=checkbox]:not(:checked)"))
		b.picture("progress", "body")
	})
	b.step(func() {
		b.press("Business")
		b.expect("#reasons", "Price too high")
		b.picture("business", "#answers")
		b.click("#reasons li a")
		b.expect("#behind", "CHF")
	})
	if len(b.steps) > 0 {
		t.Errorf("the tour has %d further steps", len(b.steps))
	}
}
