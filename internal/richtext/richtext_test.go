package richtext

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestBoldTypeAndLists(t *testing.T) {
	got := Parse("We **do** this:\n- One\n  goes on\n  - **Deep**\n\n7. Seven\n9) Nine\n\n**End**")
	want := Text{
		{Spans: []Span{{"We ", false}, {"do", true}, {" this:", false}}},
		{Depth: 1, Marker: "•", Spans: []Span{{"One", false}}},
		{Depth: 1, Spans: []Span{{"goes on", false}}},
		{Depth: 2, Marker: "•", Spans: []Span{{"Deep", true}}},
		{Gap: true, Depth: 1, Marker: "7.", Spans: []Span{{"Seven", false}}},
		{Depth: 1, Marker: "9)", Spans: []Span{{"Nine", false}}},
		{Gap: true, Spans: []Span{{"End", true}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAllElseStaysAsTyped(t *testing.T) {
	for _, typed := range []string{
		"2*3*4 and a_b_c", "# Title\n---", "<b>&amp;</b> <script>", "[a](http://example.com) `code`", "> quoted",
		"1. First\n5. Fifth", "+ VAT", "C:\\\nD:\\", `\*`, "a ** b", "***", "one\ntwo\n\nthree", "-5%", "=SUM(A1)",
	} {
		if got := Parse(typed).Plain(); got != typed {
			t.Errorf("%q became %q", typed, got)
		}
	}
	if got := Parse("Bank:\n\n        CH12 3456").Plain(); got != "Bank:\n\nCH12 3456" {
		t.Errorf("an indented line became %q", got)
	}
}

func TestNoCharacterIsLost(t *testing.T) {
	pieces := []string{"a", "é", "1.", "23)", "-", "+", "*", "**", "_", "\\", " ", "    ", "\t", "\n", "\n\n", "<"}
	withoutMarkup := strings.NewReplacer("*", "", "-", "", "•", "", " ", "", "\t", "", "\n", "")
	rapid.Check(t, func(t *rapid.T) {
		typed := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
		text := Parse(typed)
		if got := text.Plain(); withoutMarkup.Replace(got) != withoutMarkup.Replace(typed) {
			t.Fatalf("%q became %q", typed, got)
		}
		for _, line := range text {
			if line.Depth > MaxDepth {
				t.Fatalf("%q is %d deep", typed, line.Depth)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, piece := range []string{"- An **item** of a list\n", "- ", "**a "} {
		typed := strings.Repeat(piece, 20_000/len(piece))
		b.Run(strings.TrimSpace(piece), func(b *testing.B) {
			for b.Loop() {
				Parse(typed)
			}
		})
	}
}
