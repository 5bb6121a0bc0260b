package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// timeEdit runs a script that edits an offer, and notes the milliseconds until the reply is laid out and until the
// next frame is painted, and the reply's bytes.
const timeEdit = `(() => {
	window.timed = null;
	performance.clearResourceTimings();
	const start = performance.now();
	document.body.addEventListener("saved", () => {
		document.body.offsetHeight;
		const laidOut = performance.now() - start;
		requestAnimationFrame(() => setTimeout(() => {
			const painted = performance.now() - start, replies = performance.getEntriesByType("resource");
			window.timed = [laidOut, painted, replies.reduce((sum, reply) => sum + reply.decodedBodySize, 0)];
		}));
	}, {once: true});
	const fire = (field, event) => field.dispatchEvent(event), bubbles = true;
	%s;
	return true;
})()`

// BenchmarkEditInChromium gives the medians of 15 edits, from the key or the slider's move to the paint.
func BenchmarkEditInChromium(b *testing.B) {
	const slide = `const f = document.getElementById("field-0-slider"); f.stepUp(%d); fire(f, new Event("input", {bubbles}))`
	const enter = `const f = document.getElementById("field-2-own"); f.value = %d;
		fire(f, new Event("input", {bubbles})); fire(f, new KeyboardEvent("keydown", {key: "Enter", bubbles, cancelable: true}))`
	const paste = `const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", %q);
		fire(document.getElementById("field-1-own"), new ClipboardEvent("paste", {clipboardData, bubbles, cancelable: true}))`
	edits := []struct {
		name   string
		script func(round int) string
	}{
		{"typed", func(round int) string { return fmt.Sprintf(enter, 8+round) }},
		{"slider", func(round int) string { return fmt.Sprintf(slide, 7-round%2*13) }},
		{"paste-60", func(round int) string { return fmt.Sprintf(paste, strings.Repeat(fmt.Sprintln(5+round), 60)) }},
	}
	site := newSite(b).withAgency(13_000)
	for _, line := range []struct {
		jobs              int
		slowdown, latency float64
	}{{60, 1, 0}, {200, 4, 100}} {
		tab := site.newBrowser()
		tab.open(site.longOffer(line.jobs).url(""))
		_, err := chromedp.Call(tab.ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: line.slowdown})
		must(b, err)
		_, err = chromedp.Call(tab.ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
			MatchedNetworkConditions: []*network.Conditions{{Latency: line.latency, DownloadThroughput: -1, UploadThroughput: -1}},
		})
		must(b, err)
		for _, edit := range edits {
			b.Run(fmt.Sprintf("jobs=%d/%s", line.jobs, edit.name), func(b *testing.B) {
				var figures [3][]float64
				for round := range 15 {
					evaluate[bool](tab, fmt.Sprintf(timeEdit, edit.script(round)))
					tab.waitUntil("timed")
					for i, figure := range evaluate[[3]float64](tab, "timed") {
						figures[i] = append(figures[i], figure)
					}
				}
				for i, unit := range []string{"ms-to-layout", "ms-to-paint", "bytes"} {
					b.ReportMetric(slices.Sorted(slices.Values(figures[i]))[len(figures[i])/2], unit)
				}
			})
		}
	}
}
