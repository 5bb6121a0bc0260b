package query

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"precedent/internal/fault"
)

var anyLine = cmpopts.IgnoreFields(Condition{}, "Line")

func TestParseReadsWhatPeopleType(t *testing.T) {
	want := Query{Project: "web shop", Conditions: []Condition{
		{Name: "rely", CanChange: true, Terms: []Term{Value("n"), Value("h")}},
		{Name: "team size", Terms: []Term{Between("2.5", "8")}},
	}}
	for name, text := range map[string]string{
		"clean":         "@project web shop\n@attribute ?rely n h\n@attribute \"team size\" 2.5..8\n",
		"Windows lines": "@project web shop\r\n@attribute ?rely n h\r\n@attribute \"team size\" 2.5..8",
		"old Mac lines": "@project web shop\r@attribute ?rely n h\r@attribute \"team size\" 2.5..8\r",
		"comments": "# a shop\n@project web shop\n\n% ratings\n" +
			"@attribute ?rely n h # or vh\n@attribute \"team size\" 2.5..8",
		"commas and tabs": "@PROJECT\tweb shop\n  @Attribute ? rely\tn, h;\n@attribute \"team size\" 2.5 .. 8",
		"word processor":  "@project “web shop”\n@attribute\u00a0?rely n\u00a0h\n@attribute „team size“ 2.5…8",
	} {
		got, err := Parse(text)
		if diff := cmp.Diff(want, got, anyLine); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestParseTerms(t *testing.T) {
	for text, want := range map[string][]Term{
		"..5 7 9..":        {Between("", "5"), Value("7"), Between("9", "")},
		"3 ..5":            {Value("3"), Between("", "5")},
		"3.. 5":            {Between("3", ""), Value("5")},
		"-2..-1 .5":        {Between("-2", "-1"), Value(".5")},
		"1,5 1,000,000":    {Value("1,5"), Value("1,000,000")},
		`"very low"..high`: {Between("very low", "high")},
		`"a..b" C# Ltd.`:   {Value("a..b"), Value("C#"), Value("Ltd.")},
		`"5"" disk"`:       {Value(`5" disk`)},
	} {
		got, err := Parse("@attribute x " + text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if diff := cmp.Diff(want, got.Conditions[0].Terms); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "describes no attribute",
		"@project x\nrely n h":             `Line 2 of the query: it starts with "rely"`,
		"@attribute":                       "needs a name",
		"@attribute rely":                  `"rely" has no values`,
		"@attribute a \"b":                 "not closed",
		"@attribute a ..":                  `found ".."`,
		"@attribute a 1\n\n@attribute A 2": `Line 3 of the query: "A" is already described on line 1`,
		strings.Repeat("1 ", MaxBytes):     "longer than 1 MB",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(fault.Message(err), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseReadsItsOwnText(f *testing.F) {
	f.Add("@project a b\n@attribute ?\"a b\" 1..2 ..3 \"x, \"\"y\"\"\" Ltd. \"#1\" \"?\"")
	f.Add("@attribute kloc 8.2 \".5\"..\"9.\"")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := Parse(text)
		if err != nil {
			if fault.KindOf(err) == fault.Unexpected {
				t.Fatalf("not a message for users: %v", err)
			}
			return
		}
		second, err := Parse(first.String())
		if diff := cmp.Diff(first.Conditions, second.Conditions, anyLine); err != nil || diff != "" {
			t.Fatalf("%q: %v\n%s", first.String(), err, diff)
		}
	})
}
