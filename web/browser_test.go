package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"precedent/internal/testenv"
)

// A step gives up after this long. It is no speed target, only a bound on a test that hangs.
const stepLimit = time.Minute

// browser is one person's Chromium. It acts with real mouse and key events, and fails
// the test on any script error or breach of the content security policy.
type browser struct {
	site   *site
	ctx    context.Context
	origin string // where it reaches the site
}

func (s *site) newBrowser() *browser {
	s.tb.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1440, 1000),
		chromedp.ExecPath(testenv.Program(s.tb, "chromium", "chromium-browser", "google-chrome")),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	s.tb.Cleanup(stopAllocator)
	return s.openTab(allocator)
}

func (s *site) openTab(parent context.Context) *browser {
	var mutex sync.Mutex
	var problems []string
	var tab context.Context
	tab, closeTab := chromedp.NewContext(parent, chromedp.WithListener(func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			problems = append(problems, (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
		case *log.EventEntryAdded:
			if event.Entry.Source == "security" {
				problems = append(problems, event.Entry.Text)
			}
		case *page.EventJavascriptDialogOpening:
			go chromedp.Call(tab, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) //nolint:errcheck // a dialog left open fails the next step
		}
	}))
	s.tb.Cleanup(func() {
		closeTab()
		mutex.Lock()
		defer mutex.Unlock()
		for _, problem := range problems {
			s.tb.Errorf("in the browser: %s", problem)
		}
	})
	must(s.tb, chromedp.Do(tab, chromedp.EmulateViewport(1440, 1000)))
	return &browser{site: s, ctx: tab, origin: s.http.URL}
}

func act[T any](b *browser, what string, action chromedp.Action[T]) T {
	b.site.tb.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, stepLimit)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.site.tb.Fatalf("%s: %v", what, err)
	}
	return value
}

func evaluate[T any](b *browser, expression string) T {
	b.site.tb.Helper()
	return act(b, expression, chromedp.Evaluate[T](expression))
}

func (b *browser) open(path string) {
	b.site.tb.Helper()
	act(b, "open "+path, chromedp.Navigate(b.origin+path))
}

// waitUntil waits for a script expression to be true, across page loads.
func (b *browser) waitUntil(expression string) {
	b.site.tb.Helper()
	for deadline := time.Now().Add(stepLimit); time.Now().Before(deadline); time.Sleep(15 * time.Millisecond) {
		ctx, cancel := context.WithTimeout(b.ctx, stepLimit)
		done, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		cancel()
		if err == nil && done {
			return
		}
	}
	b.site.tb.Fatalf("never true: %s\nthe page says: %s", expression, evaluate[string](b, "document.body.innerText"))
}

func element(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}

// waitFor waits until the first element that the selector matches has this text in it.
func (b *browser) waitFor(selector, text string) {
	b.site.tb.Helper()
	b.waitUntil(fmt.Sprintf(`%s?.innerText.replace(/\s+/g, " ").includes(%q)`, element(selector), text))
}

// centre scrolls to the element that a script expression gives, and returns its middle.
func (b *browser) centre(expression string) (x, y float64) {
	b.site.tb.Helper()
	b.waitUntil(expression + "?.checkVisibility()")
	point := evaluate[[2]float64](b, `(e => { e.scrollIntoView({block: "center"}); const r = e.getClientRects()[0];
		return [r.x + r.width / 2, r.y + r.height / 2] })(`+expression+`)`)
	return point[0], point[1]
}

func (b *browser) click(selector string) {
	b.site.tb.Helper()
	act(b, "click "+selector, chromedp.MouseClickXY(b.centre(element(selector))))
}

// press clicks the first visible button, link, label or summary whose text starts like this.
func (b *browser) press(text string) {
	b.site.tb.Helper()
	act(b, "press "+text, chromedp.MouseClickXY(b.centre(fmt.Sprintf(`[...document.querySelectorAll("button, a, label, summary")]
		.find(e => e.checkVisibility() && e.innerText.trim().startsWith(%q))`, text))))
}

// keys types into whatever has the focus.
func (b *browser) keys(text string, modifiers ...chromedp.Modifier) {
	b.site.tb.Helper()
	for _, key := range text {
		// As on a keyboard, the character goes with the key's press, so a page that takes the press gets no character.
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Type, down.Text = kb.KeyDown, events[len(events)/2].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(modifiers...)(event)
			act(b, "type "+text, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
				_, err := chromedp.Call(ctx, input.DispatchKeyEvent, *event)
				return err
			}))
		}
	}
}

// fill clicks a field and types over what it holds.
func (b *browser) fill(selector, text string) {
	b.site.tb.Helper()
	b.click(selector)
	evaluate[bool](b, "document.activeElement.select() ?? true")
	b.keys(text)
}

func (b *browser) upload(selector string, files ...string) {
	b.site.tb.Helper()
	b.waitUntil(element(selector))
	act(b, "upload", chromedp.SetUploadFiles(chromedp.CSS(selector), files))
}

func (b *browser) text(selector string) string {
	b.site.tb.Helper()
	b.waitUntil(element(selector))
	return strings.Join(strings.Fields(evaluate[string](b, element(selector)+".innerText")), " ")
}

func (b *browser) value(selector string) string {
	b.site.tb.Helper()
	b.waitUntil(element(selector))
	return evaluate[string](b, element(selector)+".value")
}

func (b *browser) path() string { return evaluate[string](b, "location.pathname + location.search") }

// look checks that the page has labelled controls and fits a desktop and a phone. With
// SCREENSHOTS set to a folder, it saves the page there: wide and light, and narrow and dark.
func (b *browser) look(name string) {
	b.site.tb.Helper()
	unlabelled := evaluate[[]string](b, `[...document.querySelectorAll("input:not([type=hidden]), select, textarea, button")]
		.filter(e => !(e.labels?.length || e.ariaLabel || e.ariaLabelledByElements?.length || e.matches("button") && e.textContent.trim()))
		.map(e => e.outerHTML)`)
	for _, control := range unlabelled {
		b.site.tb.Errorf("%s has a control without a label: %s", name, control)
	}
	for _, screen := range []struct {
		width  int64
		scheme string
	}{{390, "dark"}, {1440, "light"}} {
		act(b, "resize", chromedp.EmulateViewport(screen.width, 1000))
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}},
		})
		must(b.site.tb, err)
		if width := evaluate[int64](b, "document.documentElement.scrollWidth"); width > screen.width {
			b.site.tb.Errorf("%s is %d pixels wide on a screen of %d", name, width, screen.width)
		}
		if folder := os.Getenv("SCREENSHOTS"); folder != "" {
			file := filepath.Join(folder, fmt.Sprintf("%s-%d.png", name, screen.width))
			must(b.site.tb, os.WriteFile(file, act(b, "screenshot", chromedp.FullScreenshot(100)), 0o600))
		}
	}
}
