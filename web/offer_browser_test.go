package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"precedent/internal/offer"
)

// saved waits until the page has no save under way.
func (b *browser) saved() {
	b.site.tb.Helper()
	b.waitUntil(`document.body.dataset.saving === "done"`)
}

// drag holds the mouse down at one point, moves it in steps, runs meanwhile, and lets go.
func (b *browser) drag(x, y, toX, toY float64, meanwhile func()) {
	b.site.tb.Helper()
	const steps = 12
	held := func(p *input.DispatchMouseEventParams) { p.Button, p.Buttons = input.MouseButtonLeft, 1 }
	act(b, "press", chromedp.MouseEvent(chromedp.MousePressed, x, y, held, chromedp.ClickCount(1)))
	for i := 1.0; i <= steps; i++ {
		act(b, "move", chromedp.MouseEvent(chromedp.MouseMoved, x+(toX-x)*i/steps, y+(toY-y)*i/steps, held))
		if i == steps/2 {
			meanwhile()
		}
	}
	act(b, "release", chromedp.MouseEvent(chromedp.MouseReleased, toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func TestDraftingAnOfferFromSearchToRestart(t *testing.T) {
	t.Parallel()
	site := newSite(t).withAgency(600)
	b := site.newBrowser()
	b.open("/")
	b.look("home-empty")
	b.press("History")
	b.fill("input[type=search]", "websit relaunch")
	b.waitUntil(`location.search.includes("relaunch") && document.querySelector("main mark")`)
	b.click("main a[href^='/projects/']")
	b.press("Start an offer from this project")
	b.waitFor("#start", "Starting from")
	b.fill("[name=customer]", "Alpenvelo")
	b.waitFor("#starts", "Start from this")
	b.click("#start [name=job]")
	b.look("offer-new")
	b.press("Create the offer")
	b.waitFor("#total", "8 times in 10")
	d := drafting{site, 1}

	b.fill("#field-1-own", "1:30"+kb.Enter)
	b.saved()
	b.click("#job-1 [data-accept]")
	b.waitFor("#job-1", "Accepted")
	b.click("#job-2 [data-modify]")
	b.keys("2d" + kb.Enter)
	b.waitFor("#job-2", "Modified")
	b.click("#job-3 .job-ignore")
	b.waitFor("#job-3", "Ignored")

	b.click("#open-1")
	b.waitFor("#panel-1", "8 times in 10")
	strongest := b.text("#panel-1 .precedent a")
	b.click("#panel-1 .precedent .link:last-child")
	b.waitFor("#ignored", strongest)

	b.fill("#pin-search-1 input", "hosting")
	b.click("#pin-found-1 button")
	b.waitFor("#panel-1 .precedent", "Pinned")
	b.click("#field-1-only-pinned")
	b.waitUntil(`document.querySelectorAll("#panel-1 .pattern").length === 0`)
	b.look("offer-pinned")
	b.click("#field-1-only-pinned")
	b.waitFor("#panel-1", "The pattern")

	automatic := b.text("#jobs")
	x, y := b.centre(element("#field-0-slider"))
	b.drag(x-60, y, x+60, y, func() { b.waitUntil(fmt.Sprintf(`%s.value`, element("#field-0-size"))) })
	position := evaluate[float64](b, element("#field-0-slider")+".valueAsNumber")
	b.saved()
	if size := d.stored().Size.Value; position < 2.5 || evaluate[bool](b, fmt.Sprintf("Math.abs(Math.log10(%v) - %v) > 0.005", size, position)) || b.text("#jobs") == automatic {
		t.Errorf("the drag ended at 10^%v, but the size is %v", position, size)
	}
	b.look("offer")

	b.click("#open-1")
	b.waitUntil(`!document.querySelector("#panel-1")`)
	before := b.text("#jobs") + b.text("#similar") + b.text("#ignored")
	site.restart(func() {
		b.fill("#field-0-reserve-hours", "7"+kb.Enter)
		b.waitFor("#waiting", "Not saved")
	})
	b.waitFor("#total", "+ 7 reserve")
	b.open(d.url(""))
	if after := b.text("#jobs") + b.text("#similar") + b.text("#ignored"); after != before {
		t.Errorf("before the restart: %s\nafter: %s", before, after)
	}
	if jobs := d.stored().Jobs; jobs[0].Own.Value != 1.5 || jobs[0].Decision != offer.Accepted || jobs[1].Settled.Value != 16 || jobs[2].Decision != offer.Ignored {
		t.Errorf("jobs: %+v", jobs[:3])
	}
}

func TestJobsByKeyboardAlone(t *testing.T) {
	t.Parallel()
	d := newSite(t).withAgency(300).draft("Corporate design")
	b := d.site.newBrowser()
	b.open(d.url(""))
	b.look("offer-empty")
	b.waitUntil(`document.activeElement.id === "add-title"`)
	b.keys("logo d")
	b.waitUntil(`document.activeElement.ariaExpanded === "true"`)
	b.keys(kb.ArrowDown + kb.Enter + kb.Tab + kb.Tab + "16" + kb.Enter)
	b.keys("Second" + kb.Enter + "Third" + kb.Enter)
	b.waitUntil(element("#job-3"))
	b.saved()

	b.keys(kb.ArrowUp)
	b.keys(kb.ArrowUp, chromedp.ModifierAlt)
	b.saved()
	if focused := evaluate[string](b, "document.activeElement.id"); focused != "field-3-title" {
		t.Errorf("after moving a job, the focus is on %q", focused)
	}
	b.keys(kb.ArrowDown)
	b.keys(kb.Backspace, chromedp.ModifierCtrl, chromedp.ModifierShift)
	b.waitUntil("!" + element("#job-2"))
	b.keys(kb.ArrowUp + kb.ArrowUp)
	b.keys(kb.Enter, chromedp.ModifierCtrl)
	b.waitFor("#job-1", "Accepted")
	o := d.stored()
	if first := o.Jobs[0]; !strings.HasPrefix(strings.ToLower(first.Title), "logo d") || len(first.Title) < 8 || first.Type == "" || first.Own.Value != 16 || jobTitles(o)[1] != "Third" {
		t.Errorf("jobs: %+v", o.Jobs)
	}
	b.keys("z", chromedp.ModifierCtrl)
	b.waitUntil(element("#job-1 [data-accept]"))
}

func TestARowCanBeDraggedAndAForgottenJobModified(t *testing.T) {
	t.Parallel()
	d := websiteDraft(t)
	b := d.site.newBrowser()
	b.open(d.url(""))
	x, y := b.centre(element("#job-1 .job-grip"))
	b.drag(x, y, x, y+60, func() { b.waitUntil(element(".sortable-ghost")) })
	b.waitUntil(`document.querySelector("#undo").title.includes("Moved")`)
	if titles := jobTitles(d.stored()); slices.Index(titles, "Concept") == 0 {
		t.Errorf("jobs: %q", titles)
	}
	evaluate[bool](b, `document.querySelector("#possible")?.toggleAttribute("open", true) ?? true`)
	b.click("[data-add-to-modify]")
	b.waitUntil(`document.activeElement.id === "field-4-planned"`)
	b.keys("7" + kb.Enter)
	b.waitFor("#job-4", "Modified")
}

func TestARowDraggedByTheEdgeOfItsGripGoesWhereItIsDropped(t *testing.T) {
	t.Parallel()
	var jobs []string
	for i := range 40 {
		jobs = append(jobs, fmt.Sprintf("Part %d\t8", i+1))
	}
	d := newSite(t).draft("Long", jobs...)
	b := d.site.newBrowser()
	b.open(d.url(""))
	x, y := b.centre(element("#job-30 .job-grip"))
	height := evaluate[float64](b, element("#job-30")+".offsetHeight")
	b.drag(x-7, y, x-7, y+1.5*height, func() { b.waitUntil(element(".sortable-ghost")) })
	b.waitUntil(`document.querySelector("#undo").title.includes("Moved")`)
	if at := slices.Index(jobTitles(d.stored()), "Part 30"); at != 30 && at != 31 {
		t.Errorf("it went to line %d", at+1)
	}
}

func TestPastingAnEmptyCellSaysThatItEmptiedAField(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Flyer", "Text\t4", "Layout\t6", "Print\t2")
	b := d.site.newBrowser()
	b.open(d.url(""))
	b.click("#field-1-own")
	b.paste("10\n\n20")
	b.waitUntil(`document.querySelector("#undo").title.includes("Pasted 2 values, and emptied 1 field")`)
}

func TestTwoTabsAndATypingMistakeKeepWhatWasTyped(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft(strings.Repeat("Donaudampfschifffahrt", 12), strings.Repeat("Layout", 40)+"\t8")
	b := d.site.newBrowser()
	b.open(d.url(""))
	b.fill("#field-1-own", "soon"+kb.Tab)
	b.waitUntil(element("#job-1 .save-error"))
	b.fill("#add-title", "Print"+kb.Enter)
	b.waitUntil(element("#job-2"))
	if typed := b.value("#field-1-own"); typed != "soon" || !strings.Contains(b.text("#job-1 .save-error"), "1:30") {
		t.Errorf("the field holds %q", typed)
	}
	b.look("offer-long-names")

	b.fill("#field-1-own", "12")
	d.set(1, "own", "9")
	b.keys(kb.Enter)
	b.waitFor("#job-1", "changed elsewhere to “9”")
	b.waitUntil(`document.body.dataset.saving === "failed"`)
	if typed, stored := b.value("#field-1-own"), d.stored().Jobs[0].Own.Value; typed != "12" || stored != 9 {
		t.Errorf("the field holds %q and the offer %v", typed, stored)
	}
	b.keys(kb.Enter)
	b.saved()
	if stored := d.stored().Jobs[0].Own.Value; stored != 12 {
		t.Errorf("after insisting, the offer holds %v", stored)
	}
}
