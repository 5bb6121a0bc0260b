package web

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"precedent/internal/sample"
)

// describeRegion lists a region's nodes, with their attributes and what each control shows.
const describeRegion = `function describe(node) {
	if (node.nodeType === Node.TEXT_NODE) return [node.nodeValue];
	if (node.matches("[data-keep]")) return [node.id];
	const attributes = [...node.attributes].filter(a => !["data-drawing", "open", "draggable", "style"].includes(a.name));
	const value = node.matches("input, select, textarea") ? [node.value, node.checked] : [];
	return [[node.namespaceURI, node.localName, ...attributes.map(a => a.name + "=" + a.value).sort(), ...value].join(" "),
		...[...node.childNodes].flatMap(describe), "end"];
}`

// expectAsDrawnWhole compares the page with what the server draws for it now.
func (b *browser) expectAsDrawnWhole(after string) {
	b.site.tb.Helper()
	address := evaluate[string](b, `location.pathname + "?" + Precedent.queue.region().dataset.view`)
	whole := b.site.fragment(http.MethodGet, address, nil).Body
	want := evaluate[[]string](b, fmt.Sprintf(`(%s)(Object.assign(document.createElement("div"), {innerHTML: %q}).firstChild)`,
		describeRegion, whole))
	if diff := cmp.Diff(want, evaluate[[]string](b, "("+describeRegion+")(Precedent.queue.region())")); diff != "" {
		b.site.tb.Fatalf("after %s: %s", after, diff)
	}
}

// actAtRandom presses a button or changes a field of the region, and says which.
const actAtRandom = `((chance, figure) => {
	const controls = [...document.querySelectorAll("[data-autosave] :is([data-field], button[data-post], button[data-get]):enabled")];
	const control = controls[Math.floor(chance * controls.length)];
	if (control.matches("button, [type=checkbox]")) control.click();
	else {
		if (control.matches("select")) control.selectedIndex = figure %% control.length;
		else if (control.type === "range") control.stepUp(figure - 20);
		else control.value = control.matches(".number") ? figure + ",0" : "Text <" + figure + ">";
		control.dispatchEvent(new Event("input", {bubbles: true}));
		control.dispatchEvent(new Event("focusout", {bubbles: true}));
	}
	return control.outerHTML;
})(%g, %d)`

func TestAPageThatGetsOnlyEditsEqualsOneDrawnWhole(t *testing.T) {
	t.Parallel()
	site := newSite(t).withAgency(200)
	b, random := site.newBrowser(), rand.New(rand.NewPCG(17, 1))
	for _, tab := range []string{"", "/price", "/actuals"} {
		d := site.draft("Website", "Concept\t8", "Screen design", "Frontend\t30", "Content migration (40 pages)", "Testing")
		if tab == "/actuals" {
			d.markWon()
		}
		b.open(d.url(tab))
		edited := 0
		for range 30 {
			did := evaluate[string](b, fmt.Sprintf(actAtRandom, random.Float64(), 1+random.IntN(40)))
			b.waitUntil(`document.body.dataset.saving !== "busy"`)
			if evaluate[bool](b, "Precedent.diverged") { // the value was refused
				b.open(d.url(tab))
				evaluate[bool](b, `document.querySelectorAll(".save-error button:last-child").forEach(e => e.click()) ?? true`)
				b.waitUntil(`document.body.dataset.saving !== "busy"`)
				continue
			}
			edited++
			b.expectAsDrawnWhole(did)
		}
		if edited < 15 {
			t.Errorf("only %d edits were taken on %q", edited, tab)
		}
	}
}

// longOffer has so many of the invented agency's jobs, every other one with own hours.
func (s *site) longOffer(jobs int) drafting {
	var lines []string
	for _, project := range sample.Generate(jobs, 99, 0) {
		for _, job := range project.Jobs {
			lines = append(lines, job.Title+"\t"+strings.Repeat("12", len(lines)%2))
		}
	}
	return s.draft("Website", strings.Join(lines[:jobs], "\n"))
}

func TestAPastedColumnIsSavedWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	d := newSite(t).draft("Brochure", "Concept\t4", "Layout\t6")
	b := d.site.newBrowser()
	b.open(d.url(""))
	b.click("#field-1-own")
	b.paste("7\nsoon")
	b.waitFor("#toast", "Nothing was pasted, because of “soon” for own hours of “Layout”.")
	if shown, stored := b.value("#field-1-own"), d.stored().Jobs[0].Own.Value; shown != "4" || stored != 4 {
		t.Errorf("the first job shows %s hours and has %g", shown, stored)
	}
	d.try("/field/column", "field", "own", "job", "1", "value", "7", "was", "4", "job", "2", "value", "8", "was", "5").
		want(t, http.StatusConflict, "changed elsewhere to “6”")
	b.paste("7\n0:30")
	b.waitUntil(element("#field-2-own") + `.value === "0.5"`)
	if jobs := d.stored().Jobs; jobs[0].Own.Value != 7 || jobs[1].Own.Value != 0.5 {
		t.Errorf("the jobs are %+v", jobs)
	}
}
